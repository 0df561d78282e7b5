/** Plays events on a board, one at a time. */

/** @import {Board} from "./board.js" */
/** @import {Scene} from "../game/scene.js" */
/** @import {GameEvent} from "../game/types.js" */

import { same } from "../game/hex.js";
import { advance, sideOf } from "../game/scene.js";
import { placeOf } from "../game/story.js";
import { prefersReducedMotion } from "../shared/dom.js";
import { pgettext } from "../shared/gettext.js";

/** How long each kind of event is shown, in ms. @type {Record<string, number>} */
const DURATIONS = {
  step: 150,
  retreat: 220,
  seen: 260,
  lost: 300,
  throw: 750,
  catch: 950,
  tag: 950,
  snatch: 950,
  flag_home: 600,
  bonus: 700,
  handed: 950,
  revealed: 950,
  recovered: 350,
  returned: 450,
};
/** The word that bursts from the hex where something happens. @type {Record<string, string>} */
const SHOUTS = {
  catch: pgettext("shout", "Caught!"),
  tag: pgettext("shout", "Tag!"),
  snatch: pgettext("shout", "Snatched!"),
  // Translators: A stolen flag is back in its camp.
  flag_home: pgettext("shout", "Home!"),
  // Translators: The flag has been passed to a team-mate.
  handed: pgettext("shout", "Passed!"),
  // Translators: A hidden thief has been found out.
  revealed: pgettext("shout", "There!"),
  halted: "!",
};

/** @param {number} ms @param {AbortSignal} [signal] @returns {Promise<void>} */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    if (!ms || signal?.aborted) return resolve();
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener("abort", done);
  });
}

/** @param {Scene} scene Before the event. @param {GameEvent} event */
function durationOf(scene, event) {
  if (event.type === "seen" && same(scene.children[event.child]?.at, event.at)) return 0;
  if (event.type === "end_turn" && event.actor) return DURATIONS.catch;
  if (event.type === "revealed") return DURATIONS.revealed;
  // Without motion your own acts need no time. The enemy's are still shown hex by hex, or they would be missed.
  if (prefersReducedMotion() && scene.you && (event.type === "throw" || scene.mover === scene.you)) return 0;
  return DURATIONS[event.type] ?? 0;
}

/**
 * Plays the events on from `board.scene`. The shade is left alone: call `board.show` with the next view afterwards.
 * @param {Board} board @param {GameEvent[]} events
 * @param {object} [options]
 * @param {AbortSignal} [options.signal] Skips the rest.
 * @param {number} [options.speed] 2 is twice as fast.
 * @param {boolean} [options.follow] Whether the camera goes to what would otherwise be missed.
 * @param {(event: GameEvent, before: Scene) => void} [options.onEvent] Called as each event is shown.
 */
export async function play(board, events, { signal, speed = 1, follow = true, onEvent } = {}) {
  for (const event of events) {
    const before = board.scene;
    const place = placeOf(board.view, before, event);
    const duration = durationOf(before, event) / speed;
    if (follow && place && duration && event.type !== "lost") await pause(board.camera.reveal(place), signal);
    if (signal?.aborted) return;

    const moves = event.type === "step" || event.type === "seen" || event.type === "retreat";
    const runner = moves && sideOf(event.child) === before.mover ? event.child : undefined;
    board.draw(advance(before, event), { runner, duration });
    if (place && SHOUTS[event.type]) board.pieces.burst(place, SHOUTS[event.type], 1100 / speed);
    if (place && (event.type === "snatch" || event.type === "tag")) board.pieces.sparkle(place, 900 / speed);
    if (event.type === "snatch") board.pieces.cheer(event.child);
    if (event.type === "catch" || event.type === "tag") board.pieces.cheer(event.by);
    onEvent?.(event, before);
    await pause(duration, signal);
  }
}

/**
 * Runs an endless playback, which a button pauses and starts again.
 * @param {HTMLElement} button @param {(signal: AbortSignal) => unknown} run @param {boolean} playing At first.
 */
export function loopWithToggle(button, run, playing) {
  const running = new AbortController();
  button.textContent = playing ? pgettext("playback", "Pause") : pgettext("playback", "Play");
  if (playing) run(running.signal);
  function toggle() {
    running.abort();
    loopWithToggle(button, run, !playing);
  }
  button.addEventListener("click", toggle, { once: true });
}
