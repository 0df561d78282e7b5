/** The two players' chat. */

/** @import {MatchApi} from "./api.js" */
/** @import {Table} from "./table.js" */
/** @import {ChatLine} from "./types.js" */

import { reasonFor } from "./api.js";
import { html, part, setText } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Chat {
  #last = 0;
  #lastOfOpponent = 0;
  #sending = false;

  /** @param {Table} table @param {MatchApi} api */
  constructor(table, api) {
    this.table = table;
    this.api = api;
    this.key = `chat-${api.id}-${table.view.you}`;
    this.list = part(table.root, "chat");
    table.panel.addEventListener("turn", () => this.#markRead());
    part(table.root, "chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
  }

  async fetch() {
    /** @type {{items: ChatLine[]}} */
    const { items } = await this.api.request("GET", `/chat?after=${this.#last}`);
    const { players, you } = this.table.view;
    // Two fetches may overlap.
    for (const { n, side, text, at } of items.filter(({ n }) => n > this.#last)) {
      const attributes = { class: `side-${side}${side === you ? " mine" : ""}`, title: new Date(at).toLocaleString() };
      this.list.append(html("p", attributes, html("b", {}, players[side].name), " ", html("span", {}, text)));
      this.#last = n;
      if (side !== you) this.#lastOfOpponent = n;
    }
    if (items.length) this.#markRead();
  }

  #markRead() {
    const { panel, root } = this.table;
    if (panel.page === "chat" && panel.isOpen) {
      remember(this.key, String(this.#last));
      this.list.scrollTop = this.list.scrollHeight;
    }
    const unread = this.#lastOfOpponent > Number(recall(this.key));
    for (const dot of root.querySelectorAll(".unread")) dot.toggleAttribute("hidden", !unread);
  }

  async #send() {
    const input = /** @type {HTMLInputElement} */ (part(this.table.root, "chat-text"));
    const [text, status] = [input.value, part(this.table.root, "chat-status")];
    if (this.#sending || !text.trim()) return;
    this.#sending = true;
    try {
      await this.api.request("POST", "/chat", { text });
      // Whatever was typed meanwhile stays.
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
      setText(status, "");
    } catch (error) {
      return setText(status, reasonFor(error));
    } finally {
      this.#sending = false;
    }
    await this.fetch().catch(reasonFor);
  }
}
