/** Draws the turn that the coach would play. */

/** @import {Board} from "./board.js" */
/** @import {Action, Hex} from "../game/types.js" */

import { artOf, dressOf } from "./pieces.js";

/** Returns the hexes that it has drawn on. @param {Board} board @param {Action[]} actions None clear it. */
export function drawAdvice(board, actions) {
  const places = new Map(board.view.children.map(({ id, at }) => [id, at]));
  const routes = actions.flatMap((action) => {
    const child = board.view.children.find(({ id }) => id === action.child);
    const [from, path] = [child && places.get(child.id), /** @type {Hex[]} */ (action.path)];
    if (!child || !from) return [];
    const end = path[path.length - 1];
    places.set(child.id, end);
    const ghost = { art: artOf(board.view, { ...child, at: end }), className: dressOf(child.id) };
    return [{ hexes: [from, ...path], label: "", ghost }];
  });
  const retreats = actions.flatMap(({ to }) => (to ? [/** @type {Hex} */ (to)] : []));
  board.marks.advise(routes, retreats);
  return [...routes.flatMap(({ hexes }) => hexes), ...retreats];
}
