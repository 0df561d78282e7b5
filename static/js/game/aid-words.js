/** The fog aids in words. It has no DOM. */

/** @import {Danger, Whereabouts, Hex, Odds, Picture, Thief} from "./types.js" */

import { gettext, interpolate, ngettext, npgettext, pgettext } from "../shared/gettext.js";
import { distance, hexesOf } from "./hex.js";
import { sideOf } from "./scene.js";
import { looksOf, titleOf, whereIs } from "./words.js";

/** @param {Odds} odds */
export const percentOf = ({ throws, out_of }) =>
  // Translators: A percentage.
  interpolate(gettext("%(share)s%"), { share: Math.round((100 * throws) / out_of) });

/** @param {Odds} odds */
export function describeOdds(odds) {
  const words = ngettext(
    "%(throws)s of %(out_of)s throw (%(percent)s)",
    "%(throws)s of %(out_of)s throws (%(percent)s)",
    odds.out_of,
  );
  return interpolate(words, { ...odds, percent: percentOf(odds) });
}

/** @param {Picture} view @param {Danger} danger */
export function describeDanger(view, { odds, seen, unseen }) {
  if (!odds.throws) {
    return unseen.length
      ? gettext("Only an unseen enemy might get there.")
      : gettext("No enemy can get there next turn.");
  }
  const words =
    seen.length > 1
      ? // Translators: Here and below, the odds are like "21 of 36 throws (58%)".
        gettext("Enemies get there with %(odds)s.")
      : gettext("%(enemy)s gets there with %(odds)s.");
  const sentence = interpolate(words, { enemy: titleOf(view, seen[0]), odds: describeOdds(odds) });
  return unseen.length ? `${sentence} ${gettext("So might an unseen one.")}` : sentence;
}

/** The danger in a few characters, for the tag at the end of a walk. @param {Danger | null | undefined} danger */
export function dangerLabel(danger) {
  if (!danger) return "";
  return [danger.odds.throws ? `! ${percentOf(danger.odds)}` : "", danger.unseen.length ? "?" : ""].join(" ").trim();
}

/** @param {Picture} view @param {string} id @param {Whereabouts} whereabouts */
export function describeWhereabouts(view, id, { hexes, count, anywhere }) {
  const [child, isGirl] = [titleOf(view, id), looksOf(view, id) === "girl"];
  if (!count) {
    const out = isGirl ? pgettext("girl", "%(child)s is out.") : pgettext("boy", "%(child)s is out.");
    return interpolate(out, { child });
  }
  if (anywhere) {
    const words = isGirl
      ? pgettext("girl", "%(child)s may be almost anywhere.")
      : pgettext("boy", "%(child)s may be almost anywhere.");
    return interpolate(words, { child });
  }
  const team = view.children.flatMap((own) => (own.at && sideOf(own.id) === view.you ? [own.at] : []));
  const gap = (/** @type {Hex} */ at) => Math.min(...team.map((own) => distance(own, at)));
  const nearest = hexesOf(hexes, "1").reduce((best, at) => (gap(at) < gap(best) ? at : best));
  const one = isGirl ? pgettext("girl", "%(child)s is %(where)s.") : pgettext("boy", "%(child)s is %(where)s.");
  const several = isGirl
    ? npgettext(
        "girl",
        "%(child)s may be on %(count)s hex. The nearest is %(where)s.",
        "%(child)s may be on %(count)s hexes. The nearest is %(where)s.",
        count,
      )
    : npgettext(
        "boy",
        "%(child)s may be on %(count)s hex. The nearest is %(where)s.",
        "%(child)s may be on %(count)s hexes. The nearest is %(where)s.",
        count,
      );
  return interpolate(count === 1 ? one : several, { child, count, where: whereIs(view, nearest) });
}

/** @param {Picture} view @param {string} id */
export function mayBeHere(view, id) {
  const words =
    looksOf(view, id) === "girl"
      ? pgettext("girl", "%(child)s may be here.")
      : pgettext("boy", "%(child)s may be here.");
  return interpolate(words, { child: titleOf(view, id) });
}

/** A thief's distance from home and his odds, as short as they can be. @param {Picture} view @param {Thief} thief */
export function thiefLabel(view, { side, distance: count, exact, now, odds }) {
  if (now && side === view.you) return interpolate(gettext("%(count)s to go: now!"), { count });
  if (now) return gettext("may win now");
  // Odds of nothing, or an upper bound of 100%, tell the player nothing and are left out.
  if (!odds.throws || (!exact && odds.throws === odds.out_of)) {
    return interpolate(exact ? gettext("%(count)s to go") : gettext("%(count)s+ to go"), { count });
  }
  // Translators: The points that a thief needs to get home, and the odds that the next throw gives them.
  const words = exact ? gettext("%(count)s to go · %(percent)s") : gettext("%(count)s+ to go · ≤%(percent)s");
  return interpolate(words, { count, percent: percentOf(odds) });
}

/** @param {Picture} view @param {Thief} thief */
export function describeThief(view, { side, distance: count, exact, now, odds }) {
  const far =
    side === view.you
      ? ngettext("Your thief is %(count)s point from home.", "Your thief is %(count)s points from home.", count)
      : exact
        ? ngettext("Their thief is %(count)s point from home.", "Their thief is %(count)s points from home.", count)
        : ngettext(
            "Their thief is at least %(count)s point from home.",
            "Their thief is at least %(count)s points from home.",
            count,
          );
  const soon = side === view.you ? gettext("This throw is enough.") : gettext("This throw may be enough.");
  if (!now && !odds.throws) {
    const never =
      side === view.you ? gettext("No throw is enough next turn.") : gettext("The thief cannot get home next turn.");
    return interpolate(`${far} ${never}`, { count });
  }
  const next = exact ? gettext("Next turn, %(odds)s would do.") : gettext("Next turn, at most %(odds)s would do.");
  return interpolate(`${far} ${now ? soon : next}`, { count, odds: describeOdds(odds) });
}

/** @param {Picture} view @param {Hex} at */
export const describePin = (view, at) => interpolate(gettext("Your pin: %(where)s."), { where: whereIs(view, at) });
