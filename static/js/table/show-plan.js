/** Draws the move that is being planned. */

/** @import {Table} from "./table.js" */

import { artOf, dressOf } from "../field/pieces.js";
import { dangerOf } from "../game/advice.js";
import { dangerLabel } from "../game/aid-words.js";
import { hexOf } from "./goals.js";

/** Marks the chosen child, his reach and his way. Returns him. @param {Table} table */
export function showPlan({ board, planner, view, playing, lookBack, plansAhead, thinking }) {
  const { draft, end } = planner;
  const child = playing || lookBack.turn ? undefined : view.children.find(({ id }) => id === planner.child);
  // While he waits, a goal is all that the player needs to see.
  const ways = child && !(plansAhead && planner.goal) ? [...planner.reach.values()] : [];
  const near = ways.filter((way) => way.shares && !plansAhead).map((way) => way.at);
  const far = ways.filter((way) => !way.shares || plansAhead).map((way) => way.at);
  board.marks.reach((child && view.retreat?.options) || near, far);
  board.marks.choose(child?.at ?? null);
  board.marks.hint(null);
  const goals =
    playing || lookBack.turn ? [] : [...(view.orders?.goals ?? []), ...(planner.goal ? [planner.goal] : [])];
  const goalHexes = new Map(goals.map((goal) => hexOf(view, goal)).map((at) => [String(at), at]));
  board.marks.aim([...goalHexes.values()], child && end && draft?.rest ? [end, ...draft.rest] : []);
  board.marks.route(
    child?.at && draft && end
      ? {
          hexes: [child.at, ...draft.path],
          label: draft.cost ? String(draft.cost) : "",
          warning: dangerLabel(dangerOf(planner, thinking.facts)),
          stops: planner.via,
          ghost: { art: artOf(view, { ...child, at: end }), className: dressOf(child.id, view) },
        }
      : null,
  );
  return child;
}
