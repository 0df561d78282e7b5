/** Joins the mouse, touch, keys and buttons to a table. */

/** @import {Table} from "./table.js" */
/** @import {Hex} from "../game/types.js" */

import { columnOf, hexAt, keyOf, letterAt, same } from "../game/hex.js";
import { other, sideOf, teamOf } from "../game/scene.js";
import { describeHex } from "../game/words.js";
import { html, onPress, part } from "../shared/dom.js";
import { gettext, interpolate, ngettext } from "../shared/gettext.js";
import { shortcutOf } from "../shared/keys.js";
import { frameChild } from "./framing.js";
import { endTurn } from "./questions.js";
import { offerSound } from "./sound.js";

const ZOOM_STEP = 1.35;
const REPEATABLE = ["zoom-in", "zoom-out", "back", "look-back", "earlier", "later"];
/** Columns and rows. Up and down keep to a column, which zigzags. @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Controls {
  /** The hex that the keyboard is on. @type {Hex | null} */
  #cursor = null;
  #hovered = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const { root, board, planner, lookBack, thinking } = table;
    /** What each button does, by part name, with its key if it has one. @type {[string, string, () => unknown][]} */
    this.commands = [
      ["confirm", "c", () => table.confirm()],
      ["waypoint", "w", () => planner.pin()],
      ["back", "Escape", () => table.goals.back()],
      ["look-back", "[", () => lookBack.step(-1)],
      ["earlier", "", () => lookBack.step(-1)],
      ["later", "]", () => lookBack.step(1)],
      ["now", "", () => lookBack.step(Infinity)],
      ["pin", "p", () => thinking.togglePin(this.#cursor)],
      ["end-turn", "e", () => endTurn(table)],
      ["again", "r", () => table.playback.watchAgain()],
      ["skip", "", () => table.playback.skip()],
      ["fit", "f", () => board.camera.fit(true)],
      ["zoom-in", "+", () => board.camera.zoomBy(ZOOM_STEP, 0, 0, true)],
      ["zoom-out", "-", () => board.camera.zoomBy(1 / ZOOM_STEP, 0, 0, true)],
    ];
    for (const [name, , act] of this.commands) {
      const button = part(root, name);
      // These buttons take double clicks, because pressing them twice quickly is deliberate.
      if (REPEATABLE.includes(name)) button.addEventListener("click", () => button.ariaDisabled !== "true" && act());
      else onPress(button, act);
    }
    const halt = /** @type {HTMLInputElement} */ (part(root, "halt"));
    halt.addEventListener("change", () => {
      planner.halt = halt.checked;
    });
    offerSound(part(root, "sound"));
    const showFit = () => part(root, "fit").classList.toggle("spent", board.camera.showsAll);
    board.addEventListener("move", showFit);
    showFit();

    board.onTap = (at, { pointer, shift, double }) => {
      board.marks.cursor(null);
      this.#pick(at, { mayConfirm: pointer === "mouse" && !double, pin: shift });
    };
    board.onHover = (at) => this.#hover(at);
    board.element.addEventListener("blur", () => board.marks.cursor(null));
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Hex} at @param {{mayConfirm: boolean, pin: boolean}} how */
  async #pick(at, { mayConfirm, pin }) {
    const { table } = this;
    const { planner, board, view, thinking } = table;
    const isOnField = !!letterAt(view.field.rows, at);
    this.#cursor = isOnField ? at : this.#cursor;
    if (table.playing) return table.playback.skip();
    thinking.spot = null;
    table.status.clear();
    board.marks.point([]);
    const ownChild = teamOf(view.you).some((id) => same(board.scene.children[id]?.at, at));
    const isPlanning = (table.mayAct || table.plansAhead) && (planner.child || ownChild);
    const enemy = thinking.enemyOn(at);
    // A press on the mark of an enemy who has gone asks where he may be, unless the child can walk there.
    const isGoal =
      view.retreat || ownChild || planner.reach.has(keyOf(at)) || !(enemy && enemy in board.scene.lastSeen);
    if (enemy && !(isPlanning && isGoal)) return thinking.watch(enemy);
    if (!isPlanning) {
      thinking.spot = isOnField ? at : null;
      board.marks.cursor(thinking.spot);
      return table.status.say(this.#describe(at, null));
    }
    if (mayConfirm && !pin && same(at, planner.end)) return table.confirm();
    const previewed = planner.choose(at);
    if (pin && same(at, planner.end)) planner.pin();
    await previewed;
  }

  /** For an arrow at the edge. Returns whether a child was waiting for somewhere to go. @param {Hex} at */
  aimAt(at) {
    const { mayAct, planner, plansAhead, status, view } = this.table;
    const isOwn = view.children.some((child) => sideOf(child.id) === view.you && same(child.at, at));
    if (!(mayAct || plansAhead) || !planner.child || planner.draft || view.retreat || isOwn) return false;
    status.clear();
    planner.choose(at);
    return true;
  }

  /** @param {Hex} at @param {string | null} from */
  #describe(at, from) {
    const { board, thinking } = this.table;
    return `${describeHex({ ...board.view, sight: thinking.facts?.sight ?? board.view.sight }, board.scene, at, from)} ${thinking.describe(at)}`.trim();
  }

  /** @param {Hex | null} at */
  #hover(at) {
    const { planner, board, view } = this.table;
    const mayAct = this.table.mayAct || this.table.plansAhead;
    if (String(at) === this.#hovered) return;
    this.#hovered = String(at);
    const way = at && mayAct && !same(at, planner.end) ? planner.wayTo(at) : null;
    const start = board.scene.children[planner.child ?? ""]?.at;
    board.marks.hint(way && start ? { hexes: [start, ...way.path], label: String(way.cost) } : null);
    const pickable = [...view.children.filter((child) => child.can_move).map((child) => child.at), planner.end];
    const open = [...pickable, ...(view.retreat?.options ?? [])].some((hex) => same(hex, at));
    board.element.classList.toggle("can-pick", mayAct && (!!way || open));
  }

  /** Picks one of your children and goes to him, or shows where an enemy may be. @param {string} id */
  jumpTo(id) {
    const { table } = this;
    const { board, view } = table;
    if (table.playing) return table.playback.skip();
    this.#cursor = (board.scene.children[id] ?? board.scene.lastSeen[id])?.at ?? this.#cursor;
    if (sideOf(id) !== view.you) return table.thinking.watch(id);
    table.status.clear();
    if (table.mayAct || table.plansAhead) table.planner.select(id);
    frameChild(board.camera, { ...view, children: Object.values(board.scene.children) }, id);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { table } = this;
    const { board, root, view } = table;
    const { target } = event;
    const key = shortcutOf(event);
    const onBoard = target === board.element;
    const nearBoard =
      target instanceof Element && (target === document.body || target.closest(".stage, .dock, .scoreboard, .news"));
    // Many keyboards need AltGr for the square brackets, and a browser may report that as Ctrl and Alt.
    const hasModifier =
      event.metaKey || ("[]".includes(key) ? event.ctrlKey && !event.altKey : event.ctrlKey || event.altKey);
    if (!root.isConnected || !nearBoard || hasModifier || !key) return;

    const command = this.commands.find(([, shortcut]) => shortcut === key);
    const chooses = onBoard && (key === "Enter" || key === " ");
    if (table.playing && (chooses || key === "Escape")) table.playback.skip();
    else if (key === "Escape" && table.lookBack.turn) table.lookBack.step(Infinity);
    else if (key === "Escape" && table.aids.watched && !table.planner.child) table.thinking.watch(table.aids.watched);
    else if (key in ARROWS) this.#moveCursor(...ARROWS[key]);
    else if (event.repeat && key !== "+" && key !== "-") return;
    else if (chooses) this.#cursor && this.#pick(this.#cursor, { mayConfirm: true, pin: event.shiftKey });
    else if (/^[1-6]$/.test(key)) {
      this.jumpTo([...teamOf(view.you), ...teamOf(other(view.you))][Number(key) - 1]);
      board.element.focus();
      board.marks.cursor(this.#cursor);
    } else if (command) {
      if (part(root, command[0]).ariaDisabled !== "true") command[2]();
    } else return;
    event.preventDefault();
  }

  /** @param {number} columns @param {number} rows */
  #moveCursor(columns, rows) {
    const { board, view, planner } = this.table;
    const from = this.#cursor ?? view.children[0].at ?? view.field.flags[view.you];
    const next = hexAt(columnOf(from) + columns, from[1] + rows);
    const at = letterAt(view.field.rows, next) ? next : from;
    this.#cursor = at;
    board.element.focus();
    board.marks.cursor(at);
    board.camera.reveal(at);
    this.#hover(at);
    const way = planner.reach.get(keyOf(at));
    const cost = way?.cost ?? 0;
    const open = way
      ? interpolate(ngettext("Costs %(cost)s point.", "Costs %(cost)s points.", cost), { cost })
      : gettext("Out of reach.");
    const retreat = view.retreat?.options.some((option) => same(option, at)) ? gettext("Open for the retreat.") : "";
    const words = `${this.#describe(at, planner.child)} ${retreat || (planner.child ? open : "")}`;
    part(this.table.root, "cursor-words").replaceChildren(html("p", {}, words));
  }

  /** Puts the keyboard on the chosen child, wherever he has got to. */
  followChosen() {
    const { board, planner } = this.table;
    this.#cursor = board.scene.children[planner.child ?? ""]?.at ?? this.#cursor;
    this.#hovered = "";
    board.marks.cursor(board.element.matches(":focus-visible") ? this.#cursor : null);
  }
}
