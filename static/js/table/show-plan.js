/** Draws the move that is being planned. */

/** @import {Table} from "./table.js" */

import { artOf, dressOf } from "../field/pieces.js";
import { dangerOf } from "../game/advice.js";
import { dangerLabel } from "../game/aid-words.js";

/** Marks the chosen child, his reach and his way. Returns him. @param {Table} table */
export function showPlan({ board, planner, view, playing, lookBack, plansAhead, thinking }) {
  const { draft, end } = planner;
  const child = playing || lookBack.turn ? undefined : view.children.find(({ id }) => id === planner.child);
  const ways = child ? [...planner.reach.values()] : [];
  const near = ways.filter((way) => way.shares && !plansAhead).map((way) => way.at);
  const far = ways.filter((way) => !way.shares || plansAhead).map((way) => way.at);
  board.marks.reach((child && view.retreat?.options) || near, far);
  board.marks.choose(child?.at ?? null);
  board.marks.hint(null);
  board.marks.route(
    child?.at && draft && end
      ? {
          hexes: [child.at, ...draft.path],
          label: draft.cost ? String(draft.cost) : "",
          warning: dangerLabel(dangerOf(planner, thinking.facts)),
          stops: planner.via,
          ghost: { art: artOf(view, { ...child, at: end }), className: dressOf(child.id) },
        }
      : null,
  );
  return child;
}
