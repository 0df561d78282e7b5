/** The line above the buttons, which always says what to do next. It has no DOM. */

/** @import {Draft, Planner} from "./planner.js" */
/** @import {Child, Facts, View} from "./types.js" */
/** @typedef {[string, string]} Advice A headline and a hint. */

import { gettext, interpolate, ngettext, npgettext, pgettext } from "../shared/gettext.js";
import { describeDanger, describeOdds } from "./aid-words.js";
import { same } from "./hex.js";
import { playerLabel } from "./labels.js";
import { other, sideOf } from "./scene.js";
import { looksOf, nameOf, titleOf } from "./words.js";

/**
 * @param {View} view @param {Planner} planner @param {Facts | null} [facts]
 * @param {boolean} [runsOn] The planned move would end the turn too. @returns {Advice}
 */
export function adviceFor(view, planner, facts, runsOn = false) {
  if (view.result) return ["", ""];
  if (view.players[view.you].suspended) return [gettext("Your account is suspended."), ""];
  if (view.to_move !== view.you) {
    if (view.same_device) return [gettext("Your turn is over."), gettext("Pass the device when you have had a look.")];
    if (planner.child && !planner.goal && !view.orders?.goals.length) {
      return [gettext("Plan your next turn."), gettext("Tap a goal, near or far. The rings show the best throw.")];
    }
    const idle = whileWaiting(view, planner);
    const away = view.clock?.paused ? gettext("They are on vacation, so their clock stands still.") : idle;
    const mover = view.players[view.to_move];
    return [
      interpolate(gettext("Waiting for %(opponent)s."), { opponent: playerLabel(mover) }),
      mover.suspended ? gettext("They have been suspended, and cannot move for now.") : away,
    ];
  }
  if (view.retreat) {
    const hint = planner.draft ? gettext("Confirm, or pick another hex.") : gettext("Pick one of the marked hexes.");
    const danger = dangerOf(planner, facts);
    return [gettext("A catch! Now retreat one step."), danger ? describeDanger(view, danger) : hint];
  }
  if (view.idle) return [gettext("Nothing is left to do, so your turn ends."), ""];
  const chosen = view.children.find(({ id }) => id === planner.child);
  if (chosen && planner.draft?.rest?.length) return towardsGoal(view, planner.draft, runsOn);
  if (chosen) return planner.draft ? forDraft(view, chosen, planner.draft, planner) : forChild(view, chosen);
  if (!view.children.some(({ can_move }) => can_move)) {
    return [gettext("No child can move any more."), gettext("Buy a bonus, or end your turn.")];
  }
  return [gettext("Your turn: pick a child."), goalOf(view, !!facts)];
}

/** The danger at the end of the planned walk or retreat. @param {Planner} planner @param {Facts | null} [facts] */
export const dangerOf = ({ draft, end }, facts) =>
  draft?.danger ?? facts?.retreats.find(({ at }) => same(at, end))?.danger;

/** @param {View} view @param {Planner} planner */
function whileWaiting({ orders }, { draft, goal }) {
  if (orders?.goals.length) return gettext("Your orders will play your next turn.");
  if (!goal) return gettext("Meanwhile, you can pick a child and tap a goal.");
  if (!draft?.odds || draft.rest?.length) return gettext("Your goal is kept for your next turn.");
  const words = gettext("%(odds)s reach your goal. It waits for you to confirm it in your turn.");
  return interpolate(words, { odds: describeOdds(draft.odds) });
}

/** @param {View} view @param {Draft} draft @param {boolean} runsOn @returns {Advice} */
function towardsGoal(view, { cost, to_go = 0, danger }, runsOn) {
  const words = ngettext(
    "Not sent yet: %(cost)s point now, and %(to_go)s more to the goal.",
    "Not sent yet: %(cost)s points now, and %(to_go)s more to the goal.",
    cost,
  );
  const usual = runsOn ? gettext("“Run on” also ends your turn.") : "";
  return [interpolate(words, { cost, to_go }), danger?.odds.throws ? describeDanger(view, danger) : usual];
}

/** @param {View} view @param {boolean} hasAids */
function goalOf({ stolen, you, children }, hasAids) {
  if (stolen[you] && !children.some(({ id, carrying }) => carrying && sideOf(id) !== you)) {
    return hasAids
      ? gettext("Your flag is stolen. The violet stripes show where to search.")
      : gettext("Your flag is stolen: find the thief.");
  }
  if (stolen[you]) return gettext("Your flag is stolen: step on the thief to tag him.");
  if (stolen[other(you)]) return gettext("Bring the flag into your own zone.");
  return you === "red"
    ? gettext("Snatch Blue’s flag and bring it home.")
    : gettext("Snatch Red’s flag and bring it home.");
}

/** @param {View} view @param {Child} child @returns {Advice} */
function forChild(view, { id, carrying, points_left: points = 0 }) {
  const headline =
    looksOf(view, id) === "girl"
      ? npgettext("girl", "%(child)s has %(points)s point.", "%(child)s has %(points)s points.", points)
      : npgettext("boy", "%(child)s has %(points)s point.", "%(child)s has %(points)s points.", points);
  const hint = carrying
    ? gettext("Bring the flag into your own zone to win.")
    : gettext("Pick a dot or a far goal. Solid dots let a second child move.");
  return [interpolate(headline, { child: titleOf(view, id), points }), hint];
}

/** @param {View} view @param {Child} child @param {Draft} draft @param {Planner} planner @returns {Advice} */
function forDraft(view, { id, points_left: points = 0 }, { cost, resumed, shares, danger }, { via, canPin, end }) {
  if (resumed) {
    const headline =
      looksOf(view, id) === "girl"
        ? pgettext("girl", "%(child)s stopped: an enemy came into sight.")
        : pgettext("boy", "%(child)s stopped: an enemy came into sight.");
    const hint = ngettext(
      "Confirm to go on (%(cost)s of %(points)s point), or pick anew.",
      "Confirm to go on (%(cost)s of %(points)s points), or pick anew.",
      points,
    );
    return [interpolate(headline, { child: titleOf(view, id) }), interpolate(hint, { cost, points })];
  }
  if (via.length && !canPin) {
    const headline = ngettext(
      "Waypoint set: %(cost)s of %(points)s point so far.",
      "Waypoint set: %(cost)s of %(points)s points so far.",
      points,
    );
    return [interpolate(headline, { cost, points }), gettext("Pick where to go on to, or confirm.")];
  }
  const target = view.children.find((child) => sideOf(child.id) !== view.you && same(child.at, end));
  const outlook = danger ? describeDanger(view, danger) : gettext("The sunlight shows the view from there.");
  const hint = shares ? outlook : `${gettext("No second child.")} ${outlook}`;
  return [interpolate(notSent(points, target), { cost, points, enemy: target ? nameOf(view, target.id) : "" }), hint];
}

/** @param {number} points @param {Child} [target] The enemy on whom the move ends. */
function notSent(points, target) {
  if (!target) {
    return ngettext(
      "Not sent yet: %(cost)s of %(points)s point.",
      "Not sent yet: %(cost)s of %(points)s points.",
      points,
    );
  }
  return target.carrying
    ? ngettext(
        "Not sent yet: %(cost)s of %(points)s point to tag %(enemy)s.",
        "Not sent yet: %(cost)s of %(points)s points to tag %(enemy)s.",
        points,
      )
    : ngettext(
        "Not sent yet: %(cost)s of %(points)s point to catch %(enemy)s.",
        "Not sent yet: %(cost)s of %(points)s points to catch %(enemy)s.",
        points,
      );
}
