/** Plays the front page's raid on the real board, over and over. */

/** @import {GameEvent, Picture, Side} from "../game/types.js" */
/** @typedef {{dice: number[], caption: string, side: Side, events: GameEvent[], after: Partial<Picture>}} Turn */

import { Board } from "../field/board.js";
import { loopWithToggle, pause, play } from "../field/playback.js";
import { sprite } from "../field/sprites.js";
import { part, prefersReducedMotion } from "../shared/dom.js";

const READING_MS = 1100;
const SMALLEST_ZOOM = 0.62;

/** @type {{view: Picture, turns: Turn[]}} */
const { view, turns } = JSON.parse(document.getElementById("raid")?.textContent ?? "");
const { red, blue } = view.field.flags;
const board = new Board(part(document, "board"), view, {
  still: true,
  frame: (camera) => camera.frameHexes([red, blue], { least: SMALLEST_ZOOM, margin: 110 }),
});
let current = 0;

/** Shows the field as it was before a turn, with that turn's dice and caption. @param {number} number */
function setUp(number) {
  const { dice, caption, side } = turns[number];
  board.show({ ...view, ...turns[number - 1]?.after }, number ? board.scene : undefined);
  board.draw({ ...board.scene, mover: side, trails: [] });
  part(document, "dice").replaceChildren(...dice.map((face) => sprite(`die-${face}`)));
  part(document, "caption").textContent = caption;
}

/** @param {AbortSignal} signal */
async function run(signal) {
  while (!signal.aborted) {
    setUp(current);
    await pause(READING_MS, signal);
    await play(board, turns[current].events, { signal, speed: 0.7 });
    if (signal.aborted) return;
    board.show({ ...view, ...turns[current].after }, board.scene);
    current = (current + 1) % turns.length;
    await pause(current ? READING_MS : 3 * READING_MS, signal);
  }
}

setUp(0);
loopWithToggle(part(document, "toggle"), run, !prefersReducedMotion());
