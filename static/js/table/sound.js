/** Little sounds, made in the browser. They are off until the player presses the speaker. */

/** @import {GameEvent, Side} from "../game/types.js" */
/** @typedef {{wave: OscillatorType, seconds: number, notes: number[], slide?: number, volume?: number}} Tune */

import { setSprite } from "../field/sprites.js";
import { recall, remember } from "../shared/storage.js";

/** Notes are semitones above middle C, each for `seconds`, and each slides by `slide`. @type {Record<string, Tune>} */
const TUNES = {
  step: { wave: "sine", seconds: 0.04, notes: [-5], slide: -7 },
  seen: { wave: "sine", seconds: 0.06, notes: [-10], slide: -5 },
  throw: { wave: "square", seconds: 0.06, notes: [26, 19, 29, 17, 24, 14], slide: -24, volume: 0.04 },
  halted: { wave: "triangle", seconds: 0.1, notes: [12, 18] },
  bonus: { wave: "sine", seconds: 0.07, notes: [19, 24, 28, 31] },
  catch: { wave: "triangle", seconds: 0.2, notes: [0], slide: 19 },
  caught: { wave: "triangle", seconds: 0.25, notes: [14], slide: -19 },
  tag: { wave: "square", seconds: 0.09, notes: [16, 12, 19, 24], volume: 0.06 },
  tagged: { wave: "sawtooth", seconds: 0.16, notes: [7, 3, -2], slide: -2, volume: 0.06 },
  snatch: { wave: "triangle", seconds: 0.08, notes: [7, 12, 16, 19, 24] },
  robbed: { wave: "square", seconds: 0.13, notes: [17, 11, 17, 11], volume: 0.06 },
  win: { wave: "triangle", seconds: 0.13, notes: [0, 4, 7, 12, 12, 7, 12, 16, 19, 24] },
  loss: { wave: "sine", seconds: 0.3, notes: [7, 5, 3, 0], slide: -0.5 },
  draw: { wave: "sine", seconds: 0.22, notes: [7, 4, 7] },
};
/** The tune for a deed when it is the enemy's. @type {Record<string, string>} */
const SUFFERED = { catch: "caught", tag: "tagged", snatch: "robbed" };

/** @type {AudioContext | undefined} */
let audio;
let wanted = recall("sound") === "on";

/** @param {HTMLElement} button */
export function offerSound(button) {
  function show() {
    button.setAttribute("aria-pressed", String(wanted));
    setSprite(button.children[0], wanted ? "icon-sound" : "icon-silent");
  }
  button.addEventListener("click", () => {
    wanted = !wanted;
    remember("sound", wanted ? "on" : null);
    show();
    sound("bonus");
  });
  show();
}

/** @param {GameEvent} event @param {Side} you */
export function chime(event, you) {
  if (event.type === "over") sound(event.winner === you ? "win" : event.winner ? "loss" : "draw");
  else sound(("side" in event && event.side !== you && SUFFERED[event.type]) || event.type);
}

/** @param {string} name */
function sound(name) {
  // Browsers refuse to make a sound before the first touch or key.
  if (!wanted || !TUNES[name] || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  const { wave, seconds, notes, slide = 0, volume = 0.16 } = TUNES[name];
  for (const [i, semitones] of notes.entries()) {
    const start = audio.currentTime + i * seconds;
    const end = start + 2 * seconds;
    const tone = new OscillatorNode(audio, { type: wave, frequency: 261.6 * 2 ** (semitones / 12) });
    const loudness = new GainNode(audio);
    tone.detune.setValueAtTime(0, start).linearRampToValueAtTime(100 * slide, end);
    loudness.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
