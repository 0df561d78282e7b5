/** A replay's frames, unpacked into what each side knew after each step. It has no DOM. */

/** @import {Scene} from "../game/scene.js" */
/** @import {Child, Field, GameEvent, Hex, Picture, Player, Result, Side} from "../game/types.js" */
/** @typedef {Side | "lifted"} Fog */

/**
 * @typedef {object} Frame As sent, it lacks the keys that have not changed: see games/study/replay.py.
 * @property {number} turn
 * @property {Side} to_move
 * @property {[number, number]} dice
 * @property {number} points
 * @property {Child[]} children
 * @property {Record<Side, boolean>} stolen
 * @property {Record<Side, number>} command_points
 * @property {Record<Side, {id: string, last_turn: number}[]>} bonuses
 * @property {Result | null} result
 * @property {string[]} red_sees
 * @property {string[]} blue_sees
 * @property {string} red_sight
 * @property {string} blue_sight
 * @property {Record<Fog, GameEvent[]>} events
 * @property {{by: string, child: string, at: Hex}} [missed]
 *
 * @typedef {{field: Field, zone_radius: number, players: Record<Side, Player>, frames: Frame[],
 *   result: Result | null, annulled: boolean}} Replay
 * @typedef {{step: number, turn: number, side: Side, kind: string, text: string, at: Hex | null}} Moment
 */

import { advance, sceneAfter, sideOf } from "../game/scene.js";
import { placeOf, storyOf, tell } from "../game/story.js";
import { looksOf, nameOf, titleOf } from "../game/words.js";
import { gettext, interpolate, pgettext } from "../shared/gettext.js";

const BIG_EVENTS = ["catch", "tag", "snatch", "handed", "revealed"];

/** @param {string} packed @param {Field} field */
function unpackSight(packed, { rows }) {
  const bits = [...atob(packed)].map((byte) => byte.charCodeAt(0).toString(2).padStart(8, "0")).join("");
  return rows.map((row, r) => bits.slice(r * row.length, (r + 1) * row.length));
}

export class Timeline {
  /** @type {Frame[]} */
  frames = [];
  /** @type {Partial<Record<Fog, Scene[]>>} */
  #scenes = {};

  /** @param {Replay} replay */
  constructor({ frames, ...setting }) {
    this.setting = setting;
    for (const frame of frames) this.frames.push({ ...this.frames.at(-1), missed: undefined, ...frame });
    this.last = frames.length - 1;
  }

  /** @param {number} step @param {Fog} fog @returns {Picture} */
  picture(step, fog) {
    const frame = this.frames[step];
    const { turn, stolen, bonuses, children } = frame;
    const whole = { ...this.setting, you: null, turn, stolen, bonuses, children };
    if (fog === "lifted") return whole;
    return {
      ...whole,
      you: fog,
      onlooker: true,
      children: children.filter(({ id, at }) => sideOf(id) === fog || !at || frame[`${fog}_sees`].includes(id)),
      sight: unpackSight(frame[`${fog}_sight`], this.setting.field),
    };
  }

  /** Last-seen markers and trails. @param {number} step @param {Fog} fog */
  memories(step, fog) {
    let scene = sceneAfter(fog === "lifted" ? null : fog, []);
    this.#scenes[fog] ??= this.frames.map(({ events }) => {
      scene = events[fog].reduce(advance, scene);
      return scene;
    });
    return this.#scenes[fog][step];
  }

  /** One step in words. @param {number} step @param {Fog} fog */
  caption(step, fog) {
    const before = step ? this.memories(step - 1, fog) : undefined;
    const lines = storyOf(this.picture(step, fog), this.frames[step].events[fog], before);
    if (lines.length) return lines.map(({ text }) => text).join(" ");
    if (fog === "lifted") return gettext("Nothing happened.");
    return fog === "red" ? gettext("Red saw nothing of this.") : gettext("Blue saw nothing of this.");
  }

  /** Where something last happened. @param {number} step @param {Fog} fog @returns {Hex} */
  placeOf(step, fog) {
    for (let earlier = step; earlier > 0; earlier--) {
      const event = this.frames[earlier].events[fog].findLast((each) => "at" in each && each.at);
      if (event && "at" in event && event.at) return event.at;
    }
    return this.setting.field.posts[fog === "blue" ? "blue" : "red"][0];
  }

  /** The step with this turn's throw, or the last one if there is no such turn. @param {number} turn */
  startOf(turn) {
    const step = this.frames.findIndex((frame) => frame.turn >= turn);
    return step < 0 ? this.last : step;
  }

  /** Where the mover's children walked from this step to the end of the turn. @param {number} step */
  walksAfter(step) {
    const { turn, to_move } = this.frames[step];
    const events = this.frames.slice(step + 1).flatMap((frame) => (frame.turn === turn ? frame.events[to_move] : []));
    return events.reduce(advance, { ...this.memories(step, to_move), trails: [] }).trails;
  }

  /** Catches, tags, what befell the flags, near misses and the end. @returns {Moment[]} */
  moments() {
    return this.frames.flatMap(({ events, missed, turn, to_move }, step) => {
      const [view, scene] = [this.picture(step, "lifted"), this.memories(step, "lifted")];
      /** @type {Moment[]} */
      const found = [];
      if (missed) {
        const words =
          looksOf(view, missed.by) === "boy"
            ? pgettext("boy", "%(by)s ran right past %(target)s, and never knew.")
            : pgettext("girl", "%(by)s ran right past %(target)s, and never knew.");
        const text = interpolate(words, { by: titleOf(view, missed.by), target: nameOf(view, missed.child) });
        found.push({ step, turn, side: to_move, kind: "missed", text, at: missed.at });
      }
      for (const event of events.lifted) {
        if (!BIG_EVENTS.includes(event.type) && event.type !== "over") continue;
        const side = ("side" in event ? event.side : "winner" in event && event.winner) || to_move;
        const [text, at] = [tell(view, scene, event), placeOf(view, scene, event)];
        found.push({ step, turn, side, kind: event.type, text, at });
      }
      return found;
    });
  }
}
