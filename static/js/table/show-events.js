/** Plays events at a table. */

/** @import {Table} from "./table.js" */
/** @import {GameEvent, View} from "../game/types.js" */

import { play } from "../field/playback.js";
import { sceneAfter, sideOf } from "../game/scene.js";
import { tell } from "../game/story.js";
import { looksOf, titleOf } from "../game/words.js";
import { interpolate, pgettext } from "../shared/gettext.js";
import { chime } from "./sound.js";

/** @param {View} view @param {string} id */
function onTheMove(view, id) {
  const words =
    looksOf(view, id) === "girl"
      ? pgettext("girl", "%(child)s is on the move…")
      : pgettext("boy", "%(child)s is on the move…");
  return interpolate(words, { child: titleOf(view, id) });
}

/**
 * Plays events with their captions, dice and sounds.
 * @param {Table} table @param {View} view Where the events lead. @param {GameEvent[]} events @param {AbortSignal} signal
 */
export async function showEvents(table, view, events, signal) {
  const { board, hud, game, status } = table;
  board.draw(sceneAfter(view.you, game.events.slice(0, events[0].n - 1)));
  const follow = () => board.scene.mover !== view.you && table.showStanding(true);
  follow();
  // Lift the shade as your own walk starts, so that an enemy who is spotted does not appear in the dark.
  board.marks.shade(events.some(({ type }) => type === "step") ? view.sight : table.view.sight);
  await play(board, events, {
    signal,
    onEvent: (event, before) => {
      // Another step of an enemy who is already in sight changes no portrait, so skip the redraw.
      if (event.type !== "seen" || !before.children[event.child]) follow();
      if (event.type === "throw") hud.showThrow(event, true);
      const runs = event.type === "seen" && sideOf(event.child) === before.mover;
      const words = runs ? onTheMove(view, event.child) : tell(view, before, event);
      if (words) hud.say([words, ""], status.warning);
      chime(event, view.you);
    },
  });
}
