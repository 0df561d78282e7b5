/** Keeps a player's goal with the site, and offers the next stretch towards it in each turn. */

/** @import {Table} from "./table.js" */
/** @import {Goal, Hex, View} from "../game/types.js" */

import { other } from "../game/scene.js";
import { frameAll } from "./framing.js";

/** @param {View} view @param {Goal} goal @returns {Hex} */
export function hexOf({ children, field, you }, { child, to }) {
  if (to !== "flag") return to;
  return field.flags[children.some(({ id, carrying }) => carrying && id === child) ? you : other(you)];
}

export class Goals {
  /** Resolves when no goal is on its way to the site. @type {Promise<unknown>} */
  saved = Promise.resolve();
  /** The version and the goal of the last offer, so that one which the player has put aside does not come back. */
  #offered = "";
  #unsaved = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.planner.addEventListener("aimed", () => {
      this.#keep(table.planner.goal);
      this.#frame();
    });
    table.addEventListener("shown", () => this.#offer());
  }

  get areKept() {
    return !!this.table.game.transport.keepGoal;
  }

  #offer() {
    const { game, mayAct, planner, plansAhead, view } = this.table;
    const { goal, turn, version } = view;
    const [last, offer] = [this.#offered, JSON.stringify([version, goal])];
    if (this.#unsaved || offer === last || !(mayAct || plansAhead) || view.retreat) return;
    this.#offered = offer;
    const isOtherWalking = game.events.some(
      (one) => one.type === "step" && one.turn === turn && one.child !== goal?.child,
    );
    // After orders, the goal takes the place of the rest of a halted walk, so that they can be given again.
    const hasDraft = planner.draft && !(planner.draft.resumed && view.orders?.stopped_in_turn === turn);
    if (!goal || hasDraft || planner.goal || "refusal" in view.reach[goal.child] || isOtherWalking) return;
    planner.restore(goal).then(() => this.#frame());
  }

  /** Brings the child and the end of his stretch into the window, if the player is to confirm it. */
  #frame() {
    const { board, mayAct, planner, view } = this.table;
    const start = view.children.find(({ id }) => id === planner.goal?.child)?.at;
    if (mayAct && start && planner.end) frameAll(board.camera, [start, planner.end]);
  }

  /** Saves one at a time, so that the last choice is the one that stays. @param {Goal | null} goal */
  #keep(goal) {
    const { game, status } = this.table;
    const { keepGoal } = game.transport;
    if (!keepGoal) return;
    this.#unsaved++;
    this.saved = this.saved
      .then(() => keepGoal(goal))
      .then((view) => {
        if (view.version === game.view.version) this.#offered = JSON.stringify([view.version, view.goal]);
        return game.accept(view);
      })
      .catch((error) => status.explain(error))
      .finally(() => this.#unsaved--);
  }

  /** Takes back the planner's last choice. A goal that is on the board goes with it, unless orders stand for it. */
  back() {
    const { planner, view } = this.table;
    const isOrdered = view.orders?.goals.some(
      ({ child, to }) => child === planner.child && String(to) === String(planner.goal?.to),
    );
    if (isOrdered) return planner.select(null);
    if (planner.goal) this.#keep(null);
    planner.back();
  }

  /** Call it before the planned move is sent. A child who is walked somewhere else gives up his goal. */
  beforeMoving() {
    const { game, planner } = this.table;
    const isDetour = !planner.goal && !planner.draft?.resumed && !game.view.retreat;
    if (isDetour && (this.#unsaved || game.view.goal)) {
      const { child } = planner;
      return this.saved.then(() => game.view.goal?.child === child && this.#keep(null)).then(() => this.saved);
    }
    return this.saved;
  }
}
