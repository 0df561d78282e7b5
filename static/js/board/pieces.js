/** The children, the flags and the last-seen markers: one small element each, so that the compositor can move them. */

/** @import {Box} from "./camera.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Child, Hex, Picture} from "./types.js" */
/** @typedef {{at: Hex, art: string, classes: string, label?: string, child?: string, nudge?: number}} Piece */

import { flourish, html, setSprite, setText, sprite } from "./dom.js";
import { centre, keyOf, letterAt, same } from "./hex.js";
import { SIDES, sideOf } from "./scene.js";
import { ago, looksOf } from "./words.js";

/** The side of a sprite, in units. */
const SIZE = 72;

/** The sprite that shows a child's condition. @param {Picture} view @param {Child} child */
export function artOf(view, child, running = false) {
  const looks = looksOf(view, child.id);
  if (child.state === "caught") return `${looks}-caught`;
  if (child.at && !running && letterAt(view.field.rows, child.at) === "B") return `${looks}-hiding`;
  return child.carrying ? `${looks}-carrying` : looks;
}

/** The classes that dress a child in the team's colour, and in hair and skin of his own. @param {string} id */
export const dressOf = (id) => `side-${sideOf(id)} child-${id}`;

export class Pieces {
  element = html("div", { class: "board-pieces" });
  /** @type {Map<string, HTMLElement>} */
  #drawn = new Map();

  /** @param {Box} world */
  constructor(world) {
    this.world = world;
  }

  /** In shares of a piece's own size, so that it holds at any zoom. @param {Hex} at */
  #transform(at, nudge = 0) {
    const [x, y] = centre(at);
    const [left, top] = [x + nudge - SIZE / 2 - this.world.x, y - (SIZE * 2) / 3 - this.world.y];
    return `translate(${(left / SIZE) * 100}%, ${(top / SIZE) * 100}%)`;
  }

  /**
   * @param {Picture} view @param {Scene} scene
   * @param {{runner?: string, duration?: number}} motion Whatever has moved takes `duration` ms to get there.
   */
  draw(view, scene, { runner, duration = 0 } = {}) {
    /** @type {Map<string, Piece>} */
    const wanted = new Map();
    const children = Object.values(scene.children);
    for (const side of SIDES) {
      const at = view.field.flags[side];
      if (!scene.stolen[side]) wanted.set(`flag-${side}`, { at, art: "flag", classes: `flag side-${side}` });
    }
    for (const { id, at, turn, carrying } of Object.values(scene.lastSeen)) {
      const art = `${looksOf(view, id)}${carrying ? "-carrying" : ""}`;
      wanted.set(`last-${id}`, { at, art, classes: `last-seen ${dressOf(id)}`, label: ago(scene.turn - turn) });
    }
    for (const child of children) {
      const { id, at } = child;
      if (!at) continue;
      const art = artOf(view, child, id === runner);
      const crowded = children.some((near) => near !== child && same(near.at, at));
      const classes = `child ${dressOf(id)}${child.carrying ? " carrying" : ""}${child.can_move ? " ready" : ""}`;
      const nudge = crowded ? (sideOf(id) === "red" ? -13 : 13) : 0;
      wanted.set(id, { at, art, classes, label: id.slice(-1), child: id, nudge });
      // A thief in a bush is all but hidden, so the flag sticks out of it.
      if (child.carrying && !art.endsWith("carrying")) {
        wanted.set(`loot-${id}`, { at, art: "flag", classes: `loot ${dressOf(id)}`, nudge: 15 });
      }
    }
    for (const [key, element] of this.#drawn) {
      if (wanted.has(key)) continue;
      this.#drawn.delete(key);
      element.remove();
    }
    for (const [key, piece] of wanted) this.#place(key, piece, duration);
  }

  /** @param {string} key @param {Piece} piece @param {number} duration */
  #place(key, { at, art, classes, label = "", child, nudge }, duration) {
    const known = this.#drawn.get(key);
    const element = known ?? html("div", { "data-piece": key }, sprite(art), html("span"));
    const [picture, caption] = element.children;
    const [from, transform] = [element.style.transform, this.#transform(at, nudge)];
    const moved = element.dataset.at !== keyOf(at);
    element.className = `piece ${classes}`;
    Object.assign(element.dataset, { at: keyOf(at), art });
    Object.assign(element.style, { transform, zIndex: child ? 100 + at[1] : 1 });
    setSprite(picture, art);
    setText(caption, label);
    if (!known) {
      this.#drawn.set(key, element);
      this.element.append(element);
      if (duration && child) flourish(element, [{ opacity: 0 }, { opacity: 1 }], { duration });
    } else if (moved && duration && child) {
      const [a, b] = [from, transform].map((place) => place.match(/-?[\d.]+/g)?.map(Number) ?? [0, 0]);
      const tilt = (at[0] + at[1]) % 2 ? 6 : -6;
      const hop = `translate(${(a[0] + b[0]) / 2}%, ${(a[1] + b[1]) / 2 - 9}%) rotate(${tilt}deg)`;
      flourish(element, [{ transform: from }, { transform: hop }, { transform }], { duration });
    }
  }

  /** A word that bursts from a hex and fades. @param {Hex} at @param {string} word @param {number} duration */
  burst(at, word, duration) {
    const star = html("b", {}, word);
    const element = html("div", { class: "piece burst" }, star);
    element.style.transform = this.#transform(at);
    this.element.append(element);
    const frames = [
      { transform: "scale(0.2) rotate(-20deg)", opacity: 0 },
      { transform: "scale(1.2) rotate(4deg)", opacity: 1, offset: 0.18 },
      { transform: "scale(1) rotate(-4deg)", opacity: 1, offset: 0.3 },
      { transform: "scale(1) rotate(-4deg)", opacity: 1, offset: 0.85 },
      { transform: "scale(1.1) rotate(-4deg)", opacity: 0 },
    ];
    flourish(star, frames, { duration, fill: "forwards" });
    setTimeout(() => element.remove(), duration);
  }
}
