/** The frames of a match's socket: actions and questions go out, and each change comes in with its events and aids. */

/** @import {Facts, GameEvent, OwnMarks, View} from "../game/types.js" */
/** @typedef {{view: View, events: GameEvent[], aids: (Facts & OwnMarks) | null, aside: number}} Change */
/** @typedef {Change & {type: string, id: number, version: number, here: boolean, code: string, message: string}} Frame */

import { ApiError } from "../shared/api-error.js";
import { ReconnectingSocket } from "../shared/socket.js";

/** How long the first aids wait for the socket, before they are fetched instead. */
const GREETING_MS = 1500;
/** A frame that arrives this soon after a pin was saved may have been written before it. */
const IN_FLIGHT_MS = 1000;

export class MatchSocket {
  /** A frame has brought the newest view. Its events and aids are kept here. @type {(view: View) => void} */
  onView = () => {};
  /** A frame has named this player's version, and not brought it. @type {(version: number) => void} */
  onVersion = () => {};
  /** The chat may have grown. Resolves to whether it was fetched. */
  onChat = async () => true;
  /** There was a gap, in which anything may have changed. Resolves to whether it was all fetched. */
  onGap = async () => true;
  /** The opponent has come to his board, or left it. @type {(isHere: boolean) => void} */
  onOpponent = () => {};
  /** Called on connecting, and on every failure to connect. @type {(connected: boolean) => void} */
  onConnection = () => {};

  /** @type {ReconnectingSocket<Frame>} */
  #socket;
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: ApiError) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  /** The count of changes to the chat, clock, draw offer and rematch that the page has. Null after a gap. @type {number | null} */
  #aside = 0;
  /** @type {GameEvent[]} */
  #events = [];
  /** @type {Change["aids"]} */
  #aids = null;
  #marksSavedAt = -Infinity;
  #greeted = () => {};
  #greeting = new Promise((resolve) => {
    this.#greeted = () => resolve(null);
    setTimeout(resolve, GREETING_MS);
  });

  /** @param {() => string} url */
  constructor(url) {
    this.#socket = new ReconnectingSocket(url, {
      frame: (/** @type {Frame} */ frame) => this.#receive(frame),
      opened: () => this.onConnection(true),
      lost: () => this.#lost(),
    });
  }

  start() {
    this.#socket.start();
  }

  ping() {
    this.#socket.send({ type: "ping" });
  }

  /**
   * Resolves to the answer, or to `null` if the socket is not open or drops before it.
   * @template T @param {string} type @param {object} body @returns {Promise<T | null>}
   */
  ask(type, body) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      if (this.#socket.send({ type, id, ...body })) this.#unanswered.set(id, { resolve, reject });
      else resolve(null);
    });
  }

  /** The events that frames have brought after this number, or `null` if they do not begin there. @param {number} after */
  eventsAfter(after) {
    this.#events = this.#events.filter(({ n }) => n > after);
    return this.#events[0]?.n === after + 1 ? this.#events : null;
  }

  /** The aids of this version or of a later one, or `null` if no frame has brought them. @param {number} version */
  async aidsOf(version) {
    await this.#greeting;
    return this.#aids && this.#aids.version >= version ? this.#aids : null;
  }

  /** The aids hold the player's own marks, so those that frames have brought are out of date. */
  marksChanged() {
    [this.#aids, this.#marksSavedAt] = [null, performance.now()];
  }

  #lost() {
    [this.#aside, this.#events, this.#aids] = [null, [], null];
    for (const { resolve } of this.#unanswered.values()) resolve(null);
    this.#unanswered.clear();
    this.#greeted();
    this.onConnection(false);
  }

  /** @param {Frame} frame */
  async #receive(frame) {
    const { type, aside } = frame;
    const request = this.#unanswered.get(frame.id);
    this.#unanswered.delete(frame.id);
    if (type === "change" || type === "done") this.#keep(frame);
    if (type === "error") request?.reject(new ApiError(frame));
    else request?.resolve(frame);
    if (type === "here") this.onOpponent(frame.here);
    if (type === "change") this.onView(frame.view);
    if (type === "version" || type === "pong") this.onVersion(frame.version);
    if (aside === undefined || aside === this.#aside) return;
    const [known, isCarried] = [this.#aside, !!frame.view && this.#aside !== null];
    this.#aside = aside;
    // After a failure, the next pong tries again.
    if (!(await (isCarried ? this.onChat() : this.onGap())) && this.#aside === aside) this.#aside = known;
  }

  /** @param {Change} change */
  #keep({ events, aids }) {
    const follows = events[0]?.n === (this.#events.at(-1)?.n ?? 0) + 1;
    if (events.length) this.#events = follows ? [...this.#events, ...events] : events;
    this.#aids = performance.now() - this.#marksSavedAt > IN_FLIGHT_MS ? aids : null;
    this.#greeted();
  }
}
