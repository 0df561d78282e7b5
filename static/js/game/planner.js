/** The move that a player is putting together. It answers each choice at once, from the view's reach. It has no DOM. */

/** @import {Action, Danger, Goal, Hex, Odds, Transport, View, Way} from "./types.js" */
/** @import {Walk} from "./ways.js" */
/**
 * @typedef {Walk & {sight?: string[], resumed?: boolean, danger?: Danger | null, odds?: Odds, rest?: Hex[],
 *   to_go?: number}} Draft
 */

import { refusalOf } from "../shared/api-error.js";
import { gettext } from "../shared/gettext.js";
import { distance, same } from "./hex.js";
import { other, sideOf } from "./scene.js";
import { extend, walkThrough } from "./ways.js";

/** Fires "change" whenever any of its fields does, and "aimed" once there is a way to a goal that was just chosen. */
export class Planner extends EventTarget {
  /** @type {string | null} */
  child = null;
  /** The waypoints. @type {Hex[]} */
  via = [];
  /** Where the child can go on to from the last waypoint. @type {Map<string, Way>} */
  reach = new Map();
  /** What Confirm would send. @type {Draft | null} */
  draft = null;
  /** Where the draft is heading, if that is beyond this turn. @type {Goal | null} */
  goal = null;
  /** Why the last choice was refused. */
  refusal = "";
  halt = true;

  /** The walk as far as the last waypoint. @type {Walk | null} */
  #stem = null;
  /** Counts the choices, so that a slow preview of an earlier one is dropped. */
  #choices = 0;

  /** @param {Transport} transport @param {View} view */
  constructor(transport, view) {
    super();
    this.transport = transport;
    this.view = view;
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * Shows the draft, and then adds the server's word on it: what the child would see and risk, or why he cannot go.
   * @param {Hex[]} stops @param {boolean} [resumed] It is the rest of a halted walk, which may be cut short.
   */
  async #preview(stops, resumed = false) {
    const [mine, { child, goal }] = [++this.#choices, this];
    this.#changed();
    if (!child || !(goal || stops.length)) return false;
    const plan = await this.transport.plan(child, stops, goal?.to).catch((error) => this.#explain(error));
    if (mine !== this.#choices) return false;
    const refusal = typeof plan === "string" ? plan : plan.refusal?.message;
    if (refusal && !resumed) [this.refusal, this.goal] = [refusal, null];
    else if (typeof plan !== "string") this.draft = plan.path.length ? { ...plan, resumed } : null;
    this.#changed();
    return !refusal;
  }

  /** Why no preview came. The words go again when their cause has. @param {unknown} error */
  #explain(error) {
    const refusal = refusalOf(error);
    refusal.whenOver(() => {
      if (this.refusal !== refusal.message) return;
      this.refusal = "";
      this.#changed();
    });
    return refusal.message;
  }

  /**
   * Starts afresh on a new view, keeping the child if he can go on.
   * @param {View} view @param {{child: string, rest: Hex[]}} [halted] The rest of this walk is offered.
   */
  reset(view, halted) {
    this.view = view;
    const child = view.children.find(({ id, can_move }) => can_move && id === (halted ?? this).child);
    return child && halted ? this.follow(child.id, halted.rest, true) : this.select(child?.id ?? null);
  }

  /** @param {string | null} child */
  select(child) {
    this.#setOut(this.view.retreat?.child ?? child, []);
    return this.#preview([]);
  }

  /** Chooses a child, and takes as many of the waypoints as he can reach. @param {string | null} child @param {Hex[]} via */
  #setOut(child, via, halt = true) {
    const { retreat, reach, children } = this.view;
    const [own, start] = [retreat ? undefined : reach[child ?? ""], children.find(({ id }) => id === child)?.at];
    const refusal = own && "refusal" in own ? own.refusal.message : "";
    const found = own && "costs" in own && start ? walkThrough(own, start, via) : null;
    this.#stem = found?.walk ?? null;
    this.draft = this.#stem?.path.length ? this.#stem : null;
    this.reach = found?.ways ?? new Map();
    this.goal = null;
    Object.assign(this, { child: refusal ? null : child, via: via.slice(0, found?.passed ?? 0), refusal, halt });
  }

  /** The walk to a hex in reach. @param {Hex} at @returns {Draft | null} */
  wayTo(at) {
    return this.#stem && extend(this.#stem, this.reach, at);
  }

  /** Picks the child on a hex, or else makes it the end of the walk, or the goal if it is out of reach. @param {Hex} at */
  async choose(at) {
    const { retreat, children, to_move, you } = this.view;
    if (retreat) {
      const open = retreat.options.some((option) => same(option, at));
      if (open) this.draft = { path: [at], cost: 0, shares: true };
      this.refusal = open ? "" : gettext("A catcher retreats one step, to one of the marked hexes.");
      return this.#changed();
    }
    const own = children.find((child) => sideOf(child.id) === you && same(child.at, at));
    if (own) return this.select(own.id);

    if (!this.child) return;
    const way = this.wayTo(at);
    this.draft = way ?? (this.#stem?.path.length ? this.#stem : null);
    this.refusal = "";
    this.goal = way && to_move === you ? null : { child: this.child, to: this.#placeAt(at), via: this.via };
    const hasWay = await this.#preview(this.goal ? this.via : [...this.via, at]);
    if (hasWay && this.goal) this.dispatchEvent(new Event("aimed"));
  }

  /** The enemy's flag stands for the whole raid, and so does a thief's own camp. @param {Hex} at */
  #placeAt(at) {
    const { children, field, stolen, you, zone_radius } = this.view;
    const isRaid = children.some(({ id, carrying }) => carrying && id === this.child)
      ? distance(at, field.flags[you]) <= zone_radius
      : same(at, field.flags[other(you)]) && !stolen[other(you)];
    return isRaid ? /** @type {const} */ ("flag") : at;
  }

  /** Plans exactly this walk, such as the coach's. @param {string} child @param {Hex[]} path @param {boolean} resumed It was halted. */
  follow(child, path, resumed = false) {
    this.#setOut(child, path);
    const { draft } = this;
    this.#setOut(child, []);
    this.draft = draft && { ...draft, resumed };
    return this.#preview(draft ? path : [], resumed);
  }

  /** Takes up a goal that was set earlier. @param {Goal} goal */
  restore(goal) {
    this.#setOut(goal.child, goal.via ?? []);
    this.goal = this.child ? goal : null;
    return this.#preview(goal.via ?? []);
  }

  /** Whether the goal is too far for this turn. */
  get runsOn() {
    return !!this.draft?.rest?.length;
  }

  /** The waypoints, and then the end. */
  get stops() {
    return this.end && this.canPin ? [...this.via, this.end] : this.via;
  }

  get end() {
    return this.draft?.path.at(-1) ?? null;
  }

  get canPin() {
    return !!this.end && !this.view.retreat && !this.runsOn && !same(this.end, this.via.at(-1));
  }

  /** Makes the end of the walk a waypoint, so that the next choice goes on from there. */
  pin() {
    if (this.canPin) this.#goVia(this.stops, this.draft);
  }

  /** Takes back the last choice: the end, then each waypoint, then the child. */
  back() {
    if (!(this.draft || this.goal) || this.view.retreat) this.select(null);
    else this.#goVia(this.canPin || this.goal ? this.via : this.via.slice(0, -1));
  }

  /** @param {Hex[]} via @param {Draft | null} [draft] The same walk, if it has its preview already. */
  #goVia(via, draft = null) {
    this.#setOut(this.child, via, this.halt);
    this.draft = draft ?? this.draft;
    this.#preview(this.via);
  }

  /** @returns {Action | null} */
  get action() {
    if (!this.draft) return null;
    if (this.view.retreat) return { type: "retreat", to: this.end };
    return { type: "move", child: this.child, path: this.draft.path, halt: this.halt };
  }
}
