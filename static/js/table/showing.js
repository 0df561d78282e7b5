/** How a table shows events as they are played, and the move that is being planned. */

/** @import {Table} from "./table.js" */
/** @import {GameEvent, View} from "../game/types.js" */

import { artOf, dressOf } from "../field/pieces.js";
import { play } from "../field/playback.js";
import { sceneAfter, sideOf } from "../game/scene.js";
import { tell } from "../game/story.js";
import { capital, nameOf } from "../game/words.js";
import { chime } from "./sound.js";

/**
 * Plays events with their captions, dice and sounds.
 * @param {Table} table @param {View} view Where the events lead. @param {GameEvent[]} events @param {AbortSignal} signal
 */
export async function showEvents(table, view, events, signal) {
  const { board, hud, game, notice } = table;
  board.draw(sceneAfter(view.you, game.events.slice(0, events[0].n - 1)));
  const follow = () => board.scene.mover !== view.you && hud.follow(table.view, board.scene);
  follow();
  // Your own walk lights the way as it starts, so that nobody is spotted in the shade.
  board.marks.shade(events.some(({ type }) => type === "step") ? view.sight : table.view.sight);
  await play(board, events, {
    signal,
    onEvent: (event, before) => {
      follow();
      if (event.type === "throw") hud.showThrow(event, true);
      const runs = event.type === "seen" && sideOf(event.child) === before.mover;
      const words = runs ? `${nameOf(view, event.child)} is on the move…` : tell(view, before, event);
      if (words) hud.say([capital(words), ""], notice.warning);
      chime(event.type);
    },
  });
}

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
