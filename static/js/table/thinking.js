/** Joins the fog aids to a table: where an enemy may be, and the pins. */

/** @import {Table} from "./table.js" */
/** @import {Hex, Side} from "../game/types.js" */

import { describePin, describeThief, describeWhereabouts, mayBeHere } from "../game/aid-words.js";
import { hexesOf, letterAt, same } from "../game/hex.js";
import { other, sideOf, teamOf } from "../game/scene.js";
import { unseenThief } from "../game/suspect.js";
import { describeChild } from "../game/words.js";
import { part, setText } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { frameAll } from "./framing.js";

export class Thinking {
  /** The hex that the player has asked about, and so may pin. @type {Hex | null} */
  spot = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** The aids of the moment on the board, or null, since those of another moment could be wrong. */
  get facts() {
    const { aids, lookBack, playing } = this.table;
    return !playing && aids.facts?.version === lookBack.version ? aids.facts : null;
  }

  get #thief() {
    const { board, playing } = this.table;
    return playing ? null : unseenThief(board.view, board.scene, this.facts);
  }

  /** The hexes that are drawn striped: where the watched enemy may be, or else an unseen thief. */
  get #whereabouts() {
    const whereabouts = this.facts?.enemies[this.table.aids.watched ?? ""];
    if (!whereabouts) return this.#thief?.hexes ?? [];
    return whereabouts.anywhere && !whereabouts.may_carry ? [] : hexesOf(whereabouts.hexes, "1");
  }

  /** Fetches the aids of a new position. */
  refresh() {
    const { aids, view } = this.table;
    this.spot = null;
    if (!view.result) aids.load(view.version);
  }

  draw() {
    const { aids, board, lookBack, planner, root, smallMap, view } = this.table;
    const whereabouts = this.#whereabouts;
    board.marks.whereabouts(whereabouts);
    smallMap.whereabouts(whereabouts);
    const thief = this.#thief;
    board.suspect(thief?.at ?? null);
    const bushes = (view.result && !lookBack.turn ? null : aids.facts)?.doubtful_bushes ?? [];
    board.marks.doubts(thief && !aids.areOn ? [thief.at] : bushes);
    board.marks.pins(view.result ? [] : aids.marks.pins);
    const button = part(root, "pin");
    button.hidden = !this.spot || !this.#mayPin || !!planner.child || !!lookBack.turn;
    setText(
      part(button, "pin-words"),
      this.spot && aids.isPinned(this.spot) ? gettext("Take out the pin") : gettext("Pin this hex"),
    );
  }

  get #mayPin() {
    return !!this.table.aids.transport.pin && !this.table.view.result;
  }

  /** Shows where an enemy may be, or stops showing it. @param {string} id */
  async watch(id) {
    const { aids, board, lookBack, status } = this.table;
    status.clear();
    if (aids.watched === id) return aids.watch(null);
    if (!this.facts && aids.areOn) await aids.load(lookBack.version, lookBack.turn);
    const whereabouts = this.facts?.enemies[id];
    if (!whereabouts) {
      const { text, hexes } = describeChild(board.view, board.scene, id);
      board.point(hexes);
      return status.say(text);
    }
    aids.watch(id);
    status.say(describeWhereabouts(board.view, id, whereabouts));
    if (this.#whereabouts.length) frameAll(board.camera, this.#whereabouts);
  }

  /** The enemy who stands on a hex, or was last seen there. @param {Hex} at */
  enemyOn(at) {
    const { children, lastSeen, you } = this.table.board.scene;
    return [...Object.values(children), ...Object.values(lastSeen)].find(
      (one) => sideOf(one.id) !== you && same(one.at, at),
    )?.id;
  }

  /** Goes to a side's thief, or to where he may be. @param {Side} side */
  async findThief(side) {
    const { aids, board, controls, view } = this.table;
    const seen = view.children.find(({ id, carrying }) => carrying && sideOf(id) === side)?.id;
    const thief = seen ?? teamOf(side).find((id) => this.facts?.enemies[id]?.may_carry);
    if (thief && side === view.you) controls.jumpTo(thief);
    else if (thief && aids.watched !== thief) await this.watch(thief);
    else if (!thief && board.suspected) board.camera.centreOn(board.suspected);
  }

  /** @param {Hex | null} at */
  async togglePin(at) {
    const { aids, status } = this.table;
    if (!at || !this.#mayPin) return;
    await aids.togglePin(at).then(
      () => status.say(aids.isPinned(at) ? gettext("Pinned. Only you can see it.") : gettext("The pin is out.")),
      (error) => status.explain(error),
    );
  }

  /** What the aids add to the words for a hex. @param {Hex} at */
  describe(at) {
    const { aids, board } = this.table;
    const unseen = Object.entries(this.facts?.enemies ?? {}).filter(([id]) => !(id in board.scene.children));
    const here = unseen.filter(
      ([, { hexes, anywhere }]) =>
        letterAt(hexes, at) === "1" && (!anywhere || letterAt(board.view.sight ?? [], at) === "1"),
    );
    return [...here.map(([id]) => mayBeHere(board.view, id)), aids.isPinned(at) ? gettext("Pinned.") : ""]
      .join(" ")
      .trim();
  }

  /** The aids as lines of text for the panel. */
  get lines() {
    const { aids, board, view } = this.table;
    const { facts } = this;
    if (!facts) return [];
    const enemy = other(view.you);
    const enemies = teamOf(enemy)
      .filter((id) => !(id in board.scene.children))
      .map((id) => ({ text: describeWhereabouts(board.view, id, facts.enemies[id]), hexes: [], side: enemy }));
    const thieves = facts.thieves.map((thief) => ({ text: describeThief(view, thief), hexes: [], side: thief.side }));
    const pins = aids.marks.pins.map((at) => ({ text: describePin(board.view, at), hexes: [at] }));
    return [...thieves, ...enemies, ...pins];
  }
}
