/** The frames of a match's socket: actions go out, and news of what has changed comes in. */

/** @import {Action, View} from "../game/types.js" */
/** @typedef {{type: string, id: number, version: number, aside: number, view: View, code: string, message: string}} Frame */

import { ApiError } from "../shared/api-error.js";
import { ReconnectingSocket } from "../shared/socket.js";

export class MatchSocket {
  /** The server named this player's version. @type {(version: number) => void} */
  onVersion = () => {};
  /** The chat, clock, draw offer or rematch may have changed. Resolves to whether they were fetched. */
  onDetails = async () => true;
  /** Called on connecting, and on every failure to connect. @type {(connected: boolean) => void} */
  onConnection = () => {};

  /** @type {ReconnectingSocket<Frame>} */
  #socket;
  /** @type {Map<number, {resolve: (view: View | null) => void, reject: (error: ApiError) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  /** The server's count of changes to the details, which frames call `aside`, at the last fetch. @type {number | null} */
  #detailsFetched = null;

  /** @param {string} url */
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

  /**
   * Resolves to `null` if the socket is not open, or drops before the answer.
   * @param {number} version @param {Action} action @returns {Promise<View | null>}
   */
  act(version, action) {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      const sent = this.#socket.send({ type: "action", id, version, action, end_if_idle: true });
      if (sent) this.#unanswered.set(id, { resolve, reject });
      else resolve(null);
    });
  }

  #lost() {
    this.#detailsFetched = null;
    for (const { resolve } of this.#unanswered.values()) resolve(null);
    this.#unanswered.clear();
    this.onConnection(false);
  }

  /** @param {Frame} frame */
  async #receive(frame) {
    const request = this.#unanswered.get(frame.id);
    this.#unanswered.delete(frame.id);
    if (frame.type === "done") request?.resolve(frame.view);
    if (frame.type === "error") request?.reject(new ApiError(frame));
    if (frame.type === "version" || frame.type === "pong") this.onVersion(frame.version);
    if (frame.type === "aside") this.onDetails();
    const missedDetails = frame.type === "pong" && frame.aside !== this.#detailsFetched;
    if (missedDetails && (await this.onDetails())) this.#detailsFetched = frame.aside;
  }
}
