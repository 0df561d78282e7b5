/** A player's notes, kept in step with the site's copy so that no typed line is lost. It has no DOM. */

/** @import {MatchApi} from "./api.js" */
/** @typedef {{text: string, version: number}} Stored */
/** @typedef {Stored & {sent?: string[]}} Draft `version` is the one that was edited, and one of `sent` may have replaced it. */

import { refusalOf } from "../shared/api-error.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { makeNonce } from "../shared/nonce.js";
import { recallAll, remember } from "../shared/storage.js";

const TYPING_PAUSE_MS = 600;
const RETRY_MS = 5000;
const TRIES_KEPT = 5;
const DIVIDER = gettext("--- From another copy of these notes ---");
const BOTH_KEPT = gettext("These notes were also changed elsewhere, so both texts are kept.");

/** The newer text, and under it the lines that only the draft has. @param {string} newer @param {string} draft */
function keepBoth(newer, draft) {
  if (newer.includes(draft)) return newer;
  const known = new Set(newer.split("\n"));
  const lines = draft.split("\n").filter((line) => line.trim() && !known.has(line));
  return lines.length ? [newer, "", DIVIDER, ...lines].join("\n").trimStart() : newer;
}

/** Fires "change" whenever `text` or `status` may have. */
export class Notepad extends EventTarget {
  text = "";
  status = "";
  /** The site's copy, as far as is known. @type {Stored | null} */
  #stored = null;
  /** The texts of saves that got no answer. @type {string[]} */
  #sent = [];
  #busy = false;
  #merged = false;
  #timer = 0;

  /** @param {MatchApi} api @param {string} seat Names one player in one match. */
  constructor(api, seat) {
    super();
    this.api = api;
    this.prefix = `notes-${seat}`;
    // Text that the site does not have yet is kept in the browser, apart from that of other tabs.
    this.key = `${this.prefix}-${makeNonce()}`;
    if (recallAll(this.prefix).length) this.sync();
  }

  get isLoaded() {
    return this.#stored !== null;
  }

  get isUnsaved() {
    return this.#stored !== null && (this.text !== this.#stored.text || this.#sent.length > 0);
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    this.#merged = false;
    this.#show(gettext("Saving…"));
    this.#syncIn(TYPING_PAUSE_MS);
  }

  /** Saves what is unsaved, or else fetches what has been written elsewhere. */
  async sync() {
    if (this.#busy) return;
    clearTimeout(this.#timer);
    this.#busy = true;
    try {
      await (this.isUnsaved ? this.#save() : this.#load());
      this.#show(this.isUnsaved ? gettext("Saving…") : this.#stored?.version ? gettext("Saved.") : "");
      if (this.isUnsaved) this.#syncIn(TYPING_PAUSE_MS);
    } catch (error) {
      const { message, code } = refusalOf(error);
      this.#show(this.isUnsaved ? interpolate(gettext("Not saved yet. %(reason)s"), { reason: message }) : message);
      if (code !== "malformed") this.#syncIn(RETRY_MS);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {number} ms */
  #syncIn(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.sync(), ms);
  }

  /** @returns {Draft} */
  get #draft() {
    return { text: this.text, version: this.#stored?.version ?? 0, sent: this.#sent };
  }

  /** @param {string} status */
  #show(status) {
    this.#keep();
    this.status = this.#merged ? `${BOTH_KEPT} ${status}` : status;
    this.dispatchEvent(new Event("change"));
  }

  #keep() {
    remember(this.key, this.isUnsaved ? JSON.stringify(this.#draft) : null);
  }

  async #save() {
    const { text, version } = this.#draft;
    this.#sent = [...new Set([...this.#sent, text])].slice(-TRIES_KEPT);
    this.#keep();
    try {
      this.#stored = await this.api.request("PUT", "/notes", { text, version }, true);
      this.#sent = [];
    } catch (error) {
      if (refusalOf(error).code !== "stale") throw error;
      await this.#load();
    }
  }

  async #load() {
    /** @type {Stored} */
    const stored = await this.api.request("GET", "/notes");
    const left = this.isLoaded ? [] : recallAll(this.prefix);
    // Release 1.0.0 left bare text, under the bare prefix.
    const drafts = left.map(([key, value]) => (key === this.prefix ? { text: value, version: -1 } : JSON.parse(value)));
    if (this.isUnsaved) drafts.push(this.#draft);
    [this.text, this.#stored, this.#sent] = [stored.text, stored, []];
    for (const draft of drafts) this.#takeIn(draft, stored);
    this.#keep();
    for (const [key] of left) remember(key, null);
  }

  /** @param {Draft} draft @param {Stored} stored */
  #takeIn({ text, version, sent }, stored) {
    const isNewest = this.text === stored.text && (version === stored.version || !!sent?.includes(stored.text));
    const both = isNewest ? text : keepBoth(this.text, text);
    this.#merged ||= !isNewest && both !== this.text;
    this.text = both;
  }
}
