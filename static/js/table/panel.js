/** The notebook beside the field, or over it on a phone: the log, what is seen, and the dice log. */

/** @import {Scene} from "../game/scene.js" */
/** @import {Entry} from "../game/story.js" */
/** @import {GameEvent, Hex, View} from "../game/types.js" */
/** @import {Line} from "../game/words.js" */

import { sprite } from "../field/sprites.js";
import { describeRemark } from "../game/announcements.js";
import { diceLabel, sideLabel, turnLabel } from "../game/labels.js";
import { say } from "../game/sentences.js";
import { storyOf } from "../game/story.js";
import { survey } from "../game/words.js";
import { html, onPress, part } from "../shared/dom.js";
import { formatNumber, pgettext } from "../shared/gettext.js";

/** The log shows this many turns, until the player asks for all. */
const RECENT_TURNS = 12;

/** Fires "open" when another page is opened, or the panel is. */
export class Panel extends EventTarget {
  page = "log";
  /** @type {Entry[]} */
  story = [];
  #wholeLog = false;
  #subject = "";
  /** Draws each page. @type {Record<string, () => void>} */
  #pages = {};

  /** @param {HTMLElement} root @param {(hexes: Hex[]) => void} point */
  constructor(root, point) {
    super();
    this.root = root;
    this.point = point;
    this.element = part(root, "panel");
    for (const tab of this.element.querySelectorAll("button[data-tab]")) {
      tab.addEventListener("click", () => this.open(tab.getAttribute("data-tab") ?? "log"));
    }
    onPress(part(root, "open-panel"), () => (this.isOpen ? this.close() : this.open(this.page, true)));
    onPress(part(root, "close-panel"), () => this.close());
    // An input method takes Escape for itself while a word is being composed.
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && this.close());
    onPress(part(root, "whole-log"), () => {
      this.#wholeLog = true;
      this.#pages.log();
    });
  }

  /** Whether the panel is visible, which on a wide screen it always is. */
  get isOpen() {
    return this.element.offsetParent !== null;
  }

  /** @param {string} page */
  open(page, focus = false) {
    this.page = page;
    this.root.classList.add("panel-open");
    part(this.root, "open-panel").ariaExpanded = "true";
    for (const element of this.element.querySelectorAll("[data-tab], [data-page]")) {
      if (!(element instanceof HTMLElement)) continue;
      if (element.dataset.page) element.hidden = element.dataset.page !== page;
      else element.ariaPressed = String(element.dataset.tab === page);
      if (focus && element.dataset.tab === page) element.focus();
    }
    this.#pages[page]?.();
    this.dispatchEvent(new Event("open"));
  }

  close() {
    this.root.classList.remove("panel-open");
    part(this.root, "open-panel").ariaExpanded = "false";
    if (!this.isOpen) part(this.root, "open-panel").focus();
  }

  /** @param {View} view @param {GameEvent[]} events @param {Scene} scene */
  show(view, events, scene) {
    // Do not redraw an unchanged panel, because that would take the focus from a line.
    const subject = JSON.stringify([view.version, view.remarks, view.result, view.annulled, view.players]);
    if (subject === this.#subject) return;
    this.#subject = subject;
    this.story = storyOf(view, events);
    this.#pages = {
      log: () => this.#log(view),
      seen: () => part(this.root, "seen").replaceChildren(...survey(view, scene).map((line) => this.#line(line))),
      dice: () => this.#dice(view, events),
    };
    this.#pages[this.page]?.();
  }

  /** @param {Line[]} lines What the fog aids work out. */
  showDeductions(lines) {
    const list = part(this.root, "deductions");
    if (list.textContent !== lines.map(({ text }) => text).join("")) {
      list.replaceChildren(...lines.map((line) => this.#line(line)));
    }
  }

  /** @param {Line} line */
  #line({ text, hexes, side }) {
    const words = html(hexes.length ? "button" : "span", hexes.length ? { type: "button" } : {}, text);
    if (hexes.length) words.addEventListener("click", () => this.point(hexes));
    return html("li", { class: side ? `side-${side}` : "" }, words);
  }

  /** The newest turn comes first. @param {View} view */
  #log(view) {
    const oldest = this.#wholeLog ? 1 : view.turn - RECENT_TURNS + 1;
    /** @type {HTMLElement[]} */
    const turns = [];
    const remarks = (view.remarks ?? []).map((remark) => {
      return { turn: remark.turn, text: describeRemark(view, remark), hexes: [], opensTurn: false };
    });
    for (const entry of [...this.story, ...remarks].sort((a, b) => a.turn - b.turn)) {
      if (entry.turn < oldest || !entry.text) continue;
      if (entry.opensTurn) turns.unshift(html("h3", {}, turnLabel(entry.turn)), html("ul", { class: "lines" }));
      turns[1]?.append(this.#line(entry));
    }
    part(this.root, "log").replaceChildren(...turns);
    part(this.root, "whole-log").hidden = oldest <= 1;
  }

  /** @param {View} view @param {GameEvent[]} events */
  #dice(view, events) {
    const rows = events
      .filter((event) => event.type === "throw")
      .map(({ turn, side, dice, points, double, ...flags }) => {
        const names = view.bonus_words ? "on_a_throw" : "bonus_name";
        const bonuses = Object.entries(flags).flatMap(([id, flag]) => (flag === true ? say(`${names}.${id}`) : []));
        const notes = [...(double ? [pgettext("dice", "double")] : []), ...bonuses];
        const faces = html("span", { class: `dice side-${side}`, role: "img", "aria-label": diceLabel(dice) });
        faces.append(...dice.map((face) => sprite(`die-${face}`)));
        const total = html("span", {}, formatNumber(points), " ", html("small", {}, notes.join(", ")));
        const cells = [formatNumber(turn), sideLabel(view, side), faces, total];
        return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
      });
    part(this.root, "throws").replaceChildren(...rows.reverse());
  }
}
