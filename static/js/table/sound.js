/** Little tunes, made in the browser. They are off until the player turns them on. */

import { recall, remember } from "../shared/storage.js";

/** Semitones above middle C. @type {Record<string, number[]>} */
const TUNES = {
  step: [-5],
  seen: [-8],
  throw: [14, 9, 16, 11],
  halted: [12, 13],
  catch: [12, 7, 0],
  tag: [16, 12, 19],
  snatch: [7, 12, 16, 19],
  bonus: [19, 24],
  over: [0, 4, 7, 12, 7, 12, 16],
};
const NOTE_SECONDS = 0.09;

/** @type {AudioContext | undefined} */
let audio;
let wanted = recall("sound") === "on";

export const soundIsOn = () => wanted;

/** @param {boolean} on */
export function setSound(on) {
  wanted = on;
  remember("sound", on ? "on" : null);
  chime("bonus");
}

/** @param {string} occasion An event's type. */
export function chime(occasion) {
  // Browsers refuse to make a sound before the first touch or key.
  if (!wanted || !TUNES[occasion] || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [i, semitones] of TUNES[occasion].entries()) {
    const start = audio.currentTime + i * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 261.6 * 2 ** (semitones / 12) });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  }
}
