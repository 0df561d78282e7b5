/** A WebSocket of JSON frames that reconnects by itself, and pings to find out when the connection has died. */

const PING_MS = 5000;
const CONNECT_TIMEOUT_MS = 10_000;
const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;

/**
 * @template Frame
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} frame
 * @property {() => void} lost Called when the connection ends, and each time that a try to connect fails.
 * @property {() => void} [opened]
 * @property {() => object} [withPing] More keys for each ping.
 */

/** @template {{type: string}} Frame */
export class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #awaitsAnswer = false;
  #timer = 0;

  /** @param {() => string} url Asked at each try to connect. @param {Listener<Frame>} listener */
  constructor(url, listener) {
    this.url = url;
    this.listener = listener;
  }

  start() {
    // After a sleep or a change of network, the page checks at once and does not wait for the timer.
    const check = () => {
      if (document.hidden) return;
      if (!this.#socket) this.#connect();
      else if (!this.#awaitsAnswer) this.#ping();
    };
    addEventListener("online", check);
    addEventListener("pageshow", check);
    document.addEventListener("visibilitychange", check);
    this.#connect();
  }

  /** Returns whether the socket was open, so that the frame could be sent. @param {object} frame */
  send(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(frame));
    return true;
  }

  /** @param {() => void} next @param {number} ms */
  #schedule(next, ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(next, ms);
  }

  #connect() {
    const socket = new WebSocket(this.url());
    this.#socket = socket;
    this.#awaitsAnswer = true;
    this.#schedule(() => this.#drop(), CONNECT_TIMEOUT_MS);
    socket.onopen = () => {
      this.#awaitsAnswer = false;
      this.#ping();
      this.listener.opened?.();
    };
    socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#awaitsAnswer = false;
      if (frame.type === "pong") this.#failures = 0;
      this.listener.frame(frame);
    };
    socket.onclose = () => this.#drop();
  }

  #ping() {
    if (this.#awaitsAnswer || !this.send({ type: "ping", ...this.listener.withPing?.() })) return this.#drop();
    this.#awaitsAnswer = true;
    this.#schedule(() => this.#ping(), PING_MS);
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    // The random part keeps every open page from calling at the same moment after a restart.
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.#failures++) * (0.5 + Math.random() / 2);
    this.#schedule(() => this.#connect(), wait);
    this.listener.lost();
  }
}
