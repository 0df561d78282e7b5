/** Draws the move that is being planned. */

/** @import {Table} from "./table.js" */

import { artOf, dressOf } from "../field/pieces.js";

/** Marks the chosen child, his reach and his way. Returns him. @param {Table} table */
export function showPlan({ board, planner, view, playing }) {
  const { draft, end } = planner;
  const child = playing ? undefined : view.children.find(({ id }) => id === planner.child);
  const ways = child ? [...planner.reach.values()] : [];
  const near = (child && view.retreat?.options) || ways.filter((way) => way.shares).map((way) => way.at);
  const far = ways.filter((way) => !way.shares).map((way) => way.at);
  const origin = planner.via.at(-1) ?? child?.at;
  board.marks.reach(origin && ways.length ? [origin, ...near] : near, far);
  board.marks.choose(child?.at ?? null);
  board.marks.hint(null);
  board.marks.route(
    child?.at && draft && end
      ? {
          hexes: [child.at, ...draft.path],
          label: draft.cost ? String(draft.cost) : "",
          stops: planner.via,
          ghost: { art: artOf(view, { ...child, at: end }), className: dressOf(child.id) },
        }
      : null,
  );
  return child;
}
