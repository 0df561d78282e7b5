/** Joins the mouse, touch, keys and buttons to a table. */

/** @import {Table} from "./table.js" */
/** @import {Hex} from "../game/types.js" */

import { READABLE_ZOOM } from "../field/camera.js";
import { columnOf, hexAt, keyOf, letterAt, same } from "../game/hex.js";
import { teamOf } from "../game/scene.js";
import { describeHex } from "../game/words.js";
import { html, onPress, part } from "../shared/dom.js";
import { gettext, interpolate, ngettext } from "../shared/gettext.js";
import { endTurn } from "./questions.js";
import { setSound, soundIsOn } from "./sound.js";

const ZOOM_STEP = 1.35;
/** Columns and rows. Up and down keep to a column, which zigzags. @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Controls {
  /** The hex that the keyboard is on. @type {Hex | null} */
  #cursor = null;
  #hovered = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    const { root, board, planner } = table;
    /** What each button does, by part name, with its key if it has one. @type {[string, string, () => unknown][]} */
    this.commands = [
      ["confirm", "c", () => table.confirm()],
      ["waypoint", "w", () => planner.pin()],
      ["back", "Escape", () => planner.back()],
      ["end-turn", "e", () => endTurn(table)],
      ["again", "r", () => table.playback.watchAgain()],
      ["skip", "", () => table.playback.skip()],
      ["fit", "f", () => board.camera.fit(true)],
      ["zoom-in", "+", () => board.camera.zoomBy(ZOOM_STEP, 0, 0, true)],
      ["zoom-out", "-", () => board.camera.zoomBy(1 / ZOOM_STEP, 0, 0, true)],
    ];
    for (const [name, , act] of this.commands) {
      const button = part(root, name);
      // Pressing these twice in quick succession is no slip of the finger.
      if (name.startsWith("zoom") || name === "back") button.addEventListener("click", act);
      else onPress(button, act);
    }
    const [halt, sound] = ["halt", "sound"].map((name) => /** @type {HTMLInputElement} */ (part(root, name)));
    halt.addEventListener("change", () => {
      planner.halt = halt.checked;
    });
    sound.checked = soundIsOn();
    sound.addEventListener("change", () => setSound(sound.checked));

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
    const { planner, board, view } = table;
    this.#cursor = letterAt(view.field.rows, at) ? at : this.#cursor;
    if (table.playing) return table.playback.skip();
    table.status.clear();
    board.marks.point([]);
    const ownChild = teamOf(view.you).some((id) => same(board.scene.children[id]?.at, at));
    if (!table.mayAct || !(planner.child || ownChild))
      return table.status.say(describeHex(view, board.scene, at, null));
    if (mayConfirm && !pin && same(at, planner.end)) return table.confirm();
    await planner.choose(at);
    if (pin && same(at, planner.end)) planner.pin();
  }

  /** @param {Hex | null} at */
  #hover(at) {
    const { planner, board, view, mayAct } = this.table;
    if (String(at) === this.#hovered) return;
    this.#hovered = String(at);
    const way = at && mayAct && !same(at, planner.end) ? planner.wayTo(at) : null;
    const start = board.scene.children[planner.child ?? ""]?.at;
    board.marks.hint(way && start ? { hexes: [start, ...way.path], label: String(way.cost) } : null);
    const pickable = [...view.children.filter((child) => child.can_move).map((child) => child.at), planner.end];
    const open = [...pickable, ...(view.retreat?.options ?? [])].some((hex) => same(hex, at));
    board.element.classList.toggle("can-pick", mayAct && (!!way || open));
  }

  /** Picks a child, and goes to him. @param {string} id */
  jumpTo(id) {
    const { table } = this;
    if (table.playing) return table.playback.skip();
    const at = table.board.scene.children[id]?.at;
    table.status.clear();
    if (table.mayAct) table.planner.select(id);
    if (!at) return;
    this.#cursor = at;
    const { camera } = table.board;
    if (camera.showsAll && camera.zoom >= READABLE_ZOOM) camera.reveal(at);
    else camera.centreOn(at, READABLE_ZOOM);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { table } = this;
    const { board, root, view } = table;
    const { target } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase().replace("=", "+") : event.key;
    const onBoard = target === board.element;
    const nearBoard = target instanceof Element && (target === document.body || target.closest(".stage, .dock"));
    if (!root.isConnected || !nearBoard || event.ctrlKey || event.metaKey || event.altKey) return;

    const command = this.commands.find(([, shortcut]) => shortcut === key);
    const chooses = onBoard && (key === "Enter" || key === " ");
    if (table.playing && (chooses || key === "Escape")) table.playback.skip();
    else if (key in ARROWS) this.#moveCursor(...ARROWS[key]);
    else if (event.repeat && key !== "+" && key !== "-") return;
    else if (chooses) this.#cursor && this.#pick(this.#cursor, { mayConfirm: true, pin: event.shiftKey });
    else if (["1", "2", "3"].includes(key)) {
      this.jumpTo(`${view.you}${key}`);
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
    const words = `${describeHex(view, board.scene, at, planner.child)} ${retreat || (planner.child ? open : "")}`;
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
