/** Tells the site how far the player has followed the match, for his other devices, and that he is looking at it. */

/** @import {MatchApi} from "./api.js" */
/** @import {MatchSocket} from "./match-socket.js" */
/** @typedef {{events: number, chat: number, here?: boolean}} Seen */

import { attention, isAttended } from "../shared/attention.js";
import { WAS_SUSPENDED } from "../shared/login.js";

const PRESENT_EVERY_MS = 30_000;
const GATHERING_MS = 400;

/** Fires "change" when the site has answered, since another device may have got further, or the opponent come. */
export class Progress extends EventTarget {
  opponentIsHere = false;
  #timer = 0;

  /** @param {MatchApi} api @param {MatchSocket} socket @param {Seen} seen */
  constructor(api, socket, { events, chat }) {
    super();
    this.api = api;
    this.socket = socket;
    this.events = events;
    this.chat = chat;
    socket.onOpponent = (isHere) => this.#changed(isHere);
    attention.addEventListener("change", () => this.send());
    setInterval(() => isAttended() && this.send(), PRESENT_EVERY_MS);
  }

  /** @param {Partial<Seen>} seen */
  note({ events = 0, chat = 0 }) {
    if (this.#timer && events <= this.events && chat <= this.chat) return;
    this.#raise({ events, chat });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.send(), GATHERING_MS);
  }

  /** @param {Seen} seen */
  #raise({ events, chat }) {
    this.events = Math.max(this.events, events);
    this.chat = Math.max(this.chat, chat);
  }

  async send(present = isAttended()) {
    if (WAS_SUSPENDED) return;
    const body = { events: this.events, chat: this.chat, present };
    // A hidden page may be about to close, and only a request outlives that.
    const bySocket = document.hidden ? Promise.resolve(null) : this.socket.ask("seen", body);
    /** A failure is ignored, because the next call sends the same counts. @type {Seen | null} */
    const seen = await bySocket
      .then((answer) => answer ?? this.api.request("PUT", "/seen", body, true))
      .catch(() => null);
    if (!seen) return;
    this.#raise(seen);
    this.#changed(!!seen.here);
  }

  /** @param {boolean} opponentIsHere */
  #changed(opponentIsHere) {
    this.opponentIsHere = opponentIsHere;
    this.dispatchEvent(new Event("change"));
  }
}
