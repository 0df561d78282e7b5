/** The line above the buttons, which always says what to do next. It has no DOM. */

/** @import {Planner} from "./planner.js" */
/** @import {View} from "./types.js" */

import { same } from "./hex.js";
import { other, sideOf } from "./scene.js";
import { capital, count, nameOf } from "./words.js";

/** @param {View} view @param {Planner} planner @returns {[string, string]} A headline and a hint. */
export function adviceFor(view, { child, draft, via, canPin, end }) {
  const enemy = other(view.you);
  if (view.result) return ["", ""];
  if (view.to_move !== view.you) {
    const away = view.clock?.paused ? "They are on vacation, so their clock stands still." : "";
    return [`Waiting for ${view.players[enemy].name}.`, away];
  }
  if (view.retreat) {
    return [
      "A catch! Now retreat one step.",
      draft ? "Confirm, or pick another hex." : "Pick one of the marked hexes.",
    ];
  }
  if (view.idle) return ["Nothing is left to do, so your turn ends.", ""];
  const chosen = view.children.find(({ id }) => id === child);
  if (chosen) {
    const [name, left] = [capital(nameOf(view, chosen.id)), chosen.points_left ?? 0];
    if (!draft) {
      const hint = chosen.carrying
        ? "Bring the flag into your own zone to win."
        : "Pick a dot. White ones let a second child move.";
      return [`${name} has ${count(left, "point")}.`, hint];
    }
    const cost = `${draft.cost} of ${count(left, "point")}`;
    if (draft.resumed)
      return [`${name} stopped: an enemy came into sight.`, `Confirm to go on (${cost}), or pick anew.`];
    if (via.length && !canPin) return [`Waypoint set: ${cost} so far.`, "Pick where to go on to, or confirm."];
    const target = view.children.find(({ id, at }) => sideOf(id) === enemy && same(at, end));
    const deed = target ? ` to ${target.carrying ? "tag" : "catch"} ${nameOf(view, target.id)}` : "";
    const hint = `${draft.shares ? "" : "Over half the throw: no second child. "}The sunlight shows the view from there.`;
    return [`Not sent yet: ${cost}${deed}.`, hint];
  }
  if (!view.children.some(({ can_move }) => can_move)) {
    return ["No child can move any more.", "Buy a bonus, or end your turn."];
  }
  const chase = view.stolen[view.you] ? "Your flag is stolen: step on the thief to tag him." : "";
  const goal = view.stolen[enemy]
    ? "Bring the flag into your own zone."
    : `Snatch ${capital(enemy)}’s flag and bring it home.`;
  return ["Your turn: pick a child.", chase || goal];
}
