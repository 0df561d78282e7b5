/** What the fog aids tell of the moment on the board, and the player's own marks. It has no DOM. */

/** @import {Facts, Hex, OwnMarks, Transport} from "./types.js" */

import { same } from "./hex.js";

/** Fires "change" whenever any of its fields does. */
export class Aids extends EventTarget {
  /** @type {Facts | null} */
  facts = null;
  /** The enemy whose whereabouts are shown. @type {string | null} */
  watched = null;
  /** @type {OwnMarks} */
  marks = { pins: [] };
  /** Counts requests, so that a slow answer to an earlier one is dropped. */
  #asked = 0;
  /** @type {Promise<unknown>} */
  #saved = Promise.resolve();

  /** @param {Transport} transport */
  constructor(transport) {
    super();
    this.transport = transport;
  }

  get areOn() {
    return !!this.transport.aids;
  }

  /** Resolves when no mark is on its way to the site. */
  get saved() {
    return this.#saved;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Fetches the aids, and resolves to whether they are of this version. A failure only leaves the board without aids.
   * @param {number} version @param {number | null} turn An earlier turn, which ended with that version.
   */
  async load(version, turn = null) {
    const mine = ++this.#asked;
    await this.#saved;
    const answer = await this.transport.aids?.(turn, version).catch(() => null);
    if (mine !== this.#asked) return false;
    this.facts = answer?.version === version ? answer : null;
    if (answer) this.marks = { pins: answer.pins };
    this.#changed();
    return !!this.facts;
  }

  /** @param {string | null} enemy */
  watch(enemy) {
    this.watched = enemy;
    this.#changed();
  }

  /** @param {Hex} at */
  isPinned(at) {
    return this.marks.pins.some((pin) => same(pin, at));
  }

  /** @param {Hex} at */
  togglePin(at) {
    const pinned = !this.isPinned(at);
    return this.#save(async () => {
      const { pins } = (await this.transport.pin?.(at, pinned)) ?? this.marks;
      this.marks = { pins };
    });
  }

  /** Sends marks one at a time, so that the last choice is the one that stays. @param {() => Promise<unknown>} send */
  #save(send) {
    const done = this.#saved.then(send).then(() => this.#changed());
    this.#saved = done.catch(() => {});
    return done;
  }
}
