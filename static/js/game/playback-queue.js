/** Decides which events a player has still to watch, and has them played in order. It has no DOM. */

/** @import {Game} from "./game.js" */
/** @import {GameEvent, View} from "./types.js" */

import { actedUpTo, lastEnemyTurn } from "./scene.js";

/**
 * Whatever shows the match.
 * @typedef {object} Display
 * @property {() => boolean} isHidden
 * @property {(view: View, events: GameEvent[], signal: AbortSignal) => Promise<void>} play The events lead to `view`.
 * @property {(events: GameEvent[], fresh: GameEvent[], isNew: boolean) => void} settle Shows the queue's `view`, which
 *   `events` lead to. `fresh` were just played for the first time, and `isNew` says that the position is a new one.
 */

export class PlaybackQueue {
  /** @type {AbortController | null} */
  #running = null;
  #opened = false;
  /** How many events the player has been shown. */
  #watched;

  /** @param {Game} game @param {number} watched How many events the player has seen before. @param {Display} display */
  constructor(game, watched, display) {
    this.game = game;
    this.display = display;
    /** What is on the board. `game.view` is ahead of it during a playback. */
    this.view = game.view;
    this.#watched = Math.min(game.view.version, Math.max(watched, actedUpTo(game.view.you, game.events)));
  }

  get playing() {
    return this.#running !== null;
  }

  get watched() {
    return this.#watched;
  }

  /** Cuts short a playback that the player has seen to its end on another device. @param {number} count */
  watchedElsewhere(count) {
    if (count > this.#watched && count >= this.game.view.version) this.skip();
  }

  skip() {
    this.#running?.abort();
  }

  /** Plays whatever is new. A hidden tab waits until it is looked at, so that the player misses nothing. */
  async catchUp() {
    const { view, events } = this.game;
    if (this.playing || (this.display.isHidden() && view.version > this.#watched)) return;
    const fresh = events.slice(this.#watched);
    if (fresh.length) await this.#play(view, fresh);
    const isNew = !this.#opened || fresh.length > 0;
    this.#opened = true;
    this.#watched = view.version;
    this.view = view;
    this.display.settle(events, fresh, isNew);
    if (this.game.view !== view) await this.catchUp();
  }

  /** Plays the enemy's last turn again. */
  async watchAgain() {
    const watched = this.game.events.slice(0, this.#watched);
    const turn = lastEnemyTurn(this.view.you, watched);
    if (this.playing || !turn.length) return;
    await this.#play(this.view, turn);
    this.display.settle(watched, [], false);
    await this.catchUp();
  }

  /** @param {View} view @param {GameEvent[]} events */
  async #play(view, events) {
    this.#running = new AbortController();
    await this.display.play(view, events, this.#running.signal);
    this.#running = null;
  }
}
