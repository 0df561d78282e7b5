/** The two players' chat. */

/** @import {MatchApi} from "./api.js" */
/** @import {Progress} from "./progress.js" */
/** @import {Table} from "../table/table.js" */
/** @import {ChatLine} from "../game/types.js" */

import { playerLabel } from "../game/labels.js";
import { other } from "../game/scene.js";
import { refusalOf } from "../shared/api-error.js";
import { attention, isAttended } from "../shared/attention.js";
import { html, onPress, part, setText } from "../shared/dom.js";
import { gettext, language } from "../shared/gettext.js";
import { ChatBox } from "./chat-box.js";

const NEWEST = "newest=true&limit=50";

export class Chat {
  /** The lines that are shown, oldest first. @type {ChatLine[]} */
  #lines = [];

  /** @param {Table} table @param {MatchApi} api @param {Progress} progress */
  constructor(table, api, progress) {
    const { root, game, panel } = table;
    const seat = `${api.id}-${game.view.you}`;
    this.table = table;
    this.api = api;
    this.progress = progress;
    this.list = part(root, "chat");
    this.earlier = part(root, "earlier-lines");
    this.box = new ChatBox(root, api, seat);
    panel.addEventListener("open", () => this.#markRead());
    attention.addEventListener("change", () => this.#markRead());
    progress.addEventListener("change", () => this.#showUnread());
    part(root, "chat-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#send();
    });
    onPress(this.earlier, () => this.#fetchEarlier().catch((error) => table.status.explain(error)));
    game.addEventListener("change", () => this.#showOpponent());
    this.#showOpponent();
  }

  get #last() {
    return this.#lines.at(-1)?.n ?? 0;
  }

  async #send() {
    if (await this.box.send(this.#last)) await this.fetch().catch(refusalOf);
  }

  /** @param {string} text */
  #phrase(text) {
    const button = html("button", { type: "button", class: "button small" }, text);
    onPress(button, () => {
      this.box.input.value = text;
      this.#send();
    });
    return button;
  }

  /** Fetches the newest lines the first time, and afterwards all that follow them. */
  async fetch() {
    /** @type {{items: ChatLine[], count: number}} */
    const { items, count } = await this.api.request("GET", `/chat?${this.#last ? `after=${this.#last}` : NEWEST}`);
    // Drop lines that are shown already, because two fetches may overlap.
    const fresh = items.filter(({ n }) => n > this.#last);
    if (!fresh.length) return;
    this.#lines.push(...fresh);
    this.list.append(...fresh.map((line) => this.#bubble(line)));
    this.earlier.hidden = this.#lines.length >= count;
    for (const line of fresh) if (line.side === this.table.view.you) this.box.heard(line);
    this.#markRead();
  }

  async #fetchEarlier() {
    /** @type {{items: ChatLine[], count: number}} */
    const { items, count } = await this.api.request("GET", `/chat?${NEWEST}&before=${this.#lines[0].n}`);
    const [earlier, { list }] = [items.filter(({ n }) => n < this.#lines[0].n), this];
    const fromBottom = list.scrollHeight - list.scrollTop;
    this.#lines.unshift(...earlier);
    this.earlier.after(...earlier.map((line) => this.#bubble(line)));
    if (this.#lines.length >= count) {
      this.earlier.hidden = true;
      list.focus();
    }
    // The last of the earlier lines come into view, above those that were being read.
    list.scrollTop = list.scrollHeight - fromBottom - list.clientHeight / 2;
  }

  /** @param {ChatLine} line */
  #bubble({ side, text, at }) {
    const { players, you } = this.table.game.view;
    const attributes = {
      class: `side-${side}${side === you ? " mine" : ""}`,
      title: new Date(at).toLocaleString(language()),
    };
    return html("p", attributes, html("b", {}, playerLabel(players[side])), " ", html("span", { dir: "auto" }, text));
  }

  #showOpponent() {
    const { root, game } = this.table;
    const side = other(game.view.you);
    const { deleted, computer } = game.view.players[side];
    const closed = computer
      ? gettext("The computer does not chat.")
      : deleted
        ? gettext("Your opponent’s account is deleted.")
        : "closed" in part(root, "chat-form").dataset
          ? part(root, "chat-form").dataset.closed || gettext("Chat is closed between you and this player.")
          : "";
    const { phrases } = game.view;
    part(root, "chat-form").hidden = !!(closed || phrases);
    part(root, "phrases").hidden = !!closed || !phrases;
    if (phrases && !part(root, "phrases").firstChild)
      part(root, "phrases").append(...phrases.map((text) => this.#phrase(text)));
    part(root, "chat-closed").hidden = !closed;
    setText(part(root, "chat-closed"), closed);
    for (const label of this.list.querySelectorAll(`.side-${side} b`))
      setText(label, playerLabel(game.view.players[side]));
  }

  #markRead() {
    const { panel } = this.table;
    if (panel.page === "chat" && panel.isOpen && this.#last) {
      if (isAttended()) this.progress.note({ chat: this.#last });
      this.list.scrollTop = this.list.scrollHeight;
    }
    this.#showUnread();
  }

  #showUnread() {
    const { root, view } = this.table;
    const unread = this.#lines.some(({ n, side }) => n > this.progress.chat && side !== view.you);
    for (const dot of root.querySelectorAll(".unread")) dot.toggleAttribute("hidden", !unread);
  }
}
