/** The match's socket: it reconnects by itself, and a heartbeat shows when it is dead or has missed a frame. */

/** @import {Action, View} from "../game/types.js" */

import { ApiError } from "../shared/http.js";
import { socketAddress } from "../shared/login.js";

const HEARTBEAT_MS = 5000;
const LONGEST_WAIT_MS = 5000;

export class MatchSocket {
  /** The server named this player's version. @type {(version: number) => void} */
  onVersion = () => {};
  /** The chat, clock, draw offer or rematch may have changed. Resolves to whether they were fetched. */
  onAside = async () => true;
  /** Called on connecting, and on every failure to. @type {(connected: boolean) => void} */
  onConnection = () => {};

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (view: View | null) => void, reject: (error: ApiError) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #failures = 0;
  #silent = false;
  #timer = 0;
  /** @type {number | null} */
  #asides = null;

  /** @param {string} id */
  constructor(id) {
    this.url = socketAddress(`/ws/matches/${id}/`);
  }

  start() {
    const wake = () => {
      if (document.hidden) return;
      if (!this.#socket) this.#connect();
      else if (!this.#silent) this.#beat();
    };
    addEventListener("online", wake);
    addEventListener("pageshow", wake);
    document.addEventListener("visibilitychange", wake);
    this.#connect();
  }

  /**
   * Resolves to `null` if the socket is not open, or drops before the answer.
   * @param {number} version @param {Action} action @returns {Promise<View | null>}
   */
  act(version, action) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return resolve(null);
      const id = ++this.#lastId;
      this.#unanswered.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ type: "action", id, version, action, end_if_idle: true }));
    });
  }

  /** @param {() => void} next @param {number} ms */
  #schedule(next, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(next, ms);
  }

  #connect() {
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    this.#silent = true;
    this.#schedule(() => this.#drop(), 2 * HEARTBEAT_MS);
    socket.onopen = () => {
      this.#silent = false;
      this.#beat();
      this.onConnection(true);
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#drop();
  }

  #beat() {
    if (this.#silent || this.#socket?.readyState !== WebSocket.OPEN) return this.#drop();
    this.#silent = true;
    this.#socket.send(JSON.stringify({ type: "ping" }));
    this.#schedule(() => this.#beat(), HEARTBEAT_MS);
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#asides = null;
    for (const { resolve } of this.#unanswered.values()) resolve(null);
    this.#unanswered.clear();
    // The jitter keeps every open page from calling at the same moment after a restart.
    const wait = Math.min(LONGEST_WAIT_MS, 400 * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#schedule(() => this.#connect(), wait);
    this.onConnection(false);
  }

  /** @param {{type: string, id: number, version: number, aside: number, view: View, code: string, message: string}} frame */
  async #hear(frame) {
    this.#silent = false;
    const asker = this.#unanswered.get(frame.id);
    this.#unanswered.delete(frame.id);
    if (frame.type === "done") asker?.resolve(frame.view);
    if (frame.type === "error") asker?.reject(new ApiError(frame));
    if (frame.type === "version" || frame.type === "pong") this.onVersion(frame.version);
    if (frame.type === "aside") this.onAside();
    if (frame.type === "pong") {
      this.#failures = 0;
      if (frame.aside !== this.#asides && (await this.onAside())) this.#asides = frame.aside;
    }
  }
}
