/** Draws a turn that is not being played, such as the coach's, and has a ghost of each child walk it. */

/** @import {Board} from "./board.js" */
/** @import {Action, Hex} from "../game/types.js" */

import { centre, same } from "../game/hex.js";
import { animate } from "../shared/dom.js";
import { artOf, dressOf } from "./pieces.js";

const STEP_MS = 170;
const PAUSE_MS = 350;

/**
 * Returns the hexes that it has drawn on.
 * @param {Board} board @param {Action[]} actions None clear it.
 * @param {(Hex | null)[]} starts Where each move begins, since an action before it may have put the child there.
 */
export function drawAdvice(board, actions, starts = []) {
  const routes = actions.flatMap((action, i) => {
    const [id, from] = [/** @type {string} */ (action.child), starts[i]];
    if (!from) return [];
    const child = board.view.children.find((one) => one.id === id);
    /** @param {Hex[]} hexes */
    const routeThrough = (hexes) => {
      const art = artOf(board.view, { id, carrying: !!child?.carrying, state: "free", at: hexes[hexes.length - 1] });
      return { hexes, label: "", ghost: { art, className: dressOf(id, board.view) } };
    };
    const walk = routeThrough([from, .../** @type {Hex[]} */ (action.path)]);
    // A child who is not on the field yet is shown where the walk begins.
    return same(child?.at, from) ? [walk] : [routeThrough([from]), walk];
  });
  const retreats = actions.flatMap(({ to }) => (to ? [/** @type {Hex} */ (to)] : []));
  board.marks.advise(routes, retreats);
  walkGhosts(routes.map(({ hexes }) => hexes));
  return [...routes.flatMap(({ hexes }) => hexes), ...retreats];
}

/** Each ghost is drawn at the end of its way, and they walk there one after another. @param {Hex[][]} ways */
function walkGhosts(ways) {
  const ghosts = document.querySelectorAll('[data-part="advised"] .route-ghost');
  let delay = PAUSE_MS;
  for (const [i, way] of ways.entries()) {
    const [x, y] = centre(way[way.length - 1]);
    const frames = way.map(centre).map(([left, top]) => ({ transform: `translate(${left - x}px, ${top - y}px)` }));
    const duration = STEP_MS * (way.length - 1);
    if (duration) animate(ghosts[i], frames, { duration, delay, fill: "backwards" });
    delay += duration + PAUSE_MS;
  }
}
