/** The children, the flags and the last-seen markers: one small element each, so that the compositor can move them. */

/** @import {Box} from "./camera.js" */
/** @import {Scene} from "../game/scene.js" */
/** @import {Child, Hex, Picture} from "../game/types.js" */
/** @typedef {{at: Hex, art: string, classes: string, hat?: string | null, label?: string, child?: string, nudge?: number}} Piece */

import { centre, keyOf, letterAt, same } from "../game/hex.js";
import { SIDES, sideOf } from "../game/scene.js";
import { ago, looksOf, outfitOf } from "../game/words.js";
import { animate, html, setText } from "../shared/dom.js";
import { setChild, sprite } from "./sprites.js";

/** The side of a sprite, in units. */
const SIZE = 72;
/** Further out than this zoom, the pieces shrink less than the field does. */
const GROWING_ZOOM = 0.55;
const MOST_GROWTH = 1.6;
const SPARKS = 7;

/** The sprite that shows a child's condition. @param {Picture} view @param {Child} child */
export function artOf(view, child, running = false) {
  const looks = looksOf(view, child.id);
  if (child.state === "caught") return `${looks}-caught`;
  if (child.at && !running && letterAt(view.field.rows, child.at) === "B") return `${looks}-hiding`;
  return child.carrying ? `${looks}-carrying` : looks;
}

/** The classes that dress a child in the team's colour, and in hair and skin of his own. @param {string} id @param {Picture} [view] */
export function dressOf(id, view) {
  const outfit = view && outfitOf(view, id);
  return `side-${sideOf(id)} ${outfit ? `hair-${outfit.hair} skin-${outfit.skin}` : `child-${id}`}`;
}

/** A child as a picture of his own, off the field. @param {Picture} view @param {string} id */
export function portraitOf(view, id, art = looksOf(view, id), hat = outfitOf(view, id)?.hat) {
  const picture = sprite(art, dressOf(id, view));
  setChild(picture, art, hat);
  return picture;
}

/** Whether a child's head reaches up to the foot of this hex. @param {Child[]} children @param {Hex} at */
const hasChildBelow = (children, at) =>
  children.some((child) => child.at?.[1] === at[1] + 1 && Math.abs(centre(child.at)[0] - centre(at)[0]) < 100);

/** @param {number[]} point */
const translate = ([x, y]) => `translate(${x}px, ${y}px)`;

export class Pieces {
  element = html("div", { class: "board-pieces" });
  /** @type {Map<string, {element: HTMLElement, at: Hex, nudge?: number}>} */
  #drawn = new Map();
  #zoom = 1;

  /** @param {Box} world */
  constructor(world) {
    this.world = world;
  }

  /** A piece's top left corner, in whole pixels because the compositor would blur it otherwise. @param {Hex} at */
  #corner(at, nudge = 0) {
    const [x, y] = centre(at);
    const [left, top] = [x + nudge - SIZE / 2 - this.world.x, y - (SIZE * 2) / 3 - this.world.y];
    return [Math.round(left * this.#zoom), Math.round(top * this.#zoom)];
  }

  get #growth() {
    return Math.max(1, Math.min(MOST_GROWTH, GROWING_ZOOM / this.#zoom));
  }

  /** The hex of the child drawn at a point. A head reaches into the row behind. @param {[number, number]} point */
  hexOfChildAt([x, y]) {
    const standing = [...this.#drawn.values()].filter(({ element, at }) => {
      const [dx, dy] = [x - centre(at)[0], y - centre(at)[1]].map((units) => units / this.#growth);
      return element.matches(".child, .last-seen") && Math.abs(dx) < 15 && dy > -48 && dy < 8;
    });
    return standing.sort((a, b) => b.at[1] - a.at[1])[0]?.at;
  }

  /** @param {number} zoom */
  layOut(zoom) {
    this.#zoom = zoom;
    this.element.parentElement?.style.setProperty("--growth", String(this.#growth));
    this.element.style.setProperty("--unit", `${zoom}px`);
    for (const { element, at, nudge } of this.#drawn.values()) {
      element.style.transform = translate(this.#corner(at, nudge));
      for (const step of element.getAnimations()) step.finish();
    }
  }

  /**
   * @param {Picture} view @param {Scene} scene
   * @param {{runner?: string, duration?: number}} motion Whatever has moved takes `duration` ms to get there.
   */
  draw(view, scene, { runner, duration = 0 } = {}) {
    /** @type {Map<string, Piece>} */
    const wanted = new Map();
    /** @type {Map<string, HTMLElement>} */
    const handedOver = new Map();
    const children = Object.values(scene.children);
    for (const side of SIDES) {
      const at = view.field.flags[side];
      if (!scene.stolen[side]) wanted.set(`flag-${side}`, { at, art: "flag", classes: `flag side-${side}` });
    }
    for (const { id, at, turn, carrying } of Object.values(scene.lastSeen)) {
      const art = `${looksOf(view, id)}${carrying ? "-carrying" : ""}`;
      wanted.set(`last-${id}`, { at, art, classes: `last-seen ${dressOf(id, view)}`, hat: outfitOf(view, id)?.hat });
      // The label is a piece of its own, so that it can lie over the children while the mark lies under them.
      const classes = `when side-${sideOf(id)}${hasChildBelow(children, at) ? " above" : ""}`;
      wanted.set(`when-${id}`, { at, art: "", classes, label: ago(scene.turn - turn) });
    }
    for (const child of children) {
      const { id, at } = child;
      if (!at) continue;
      const art = artOf(view, child, id === runner);
      const crowded = children.some((near) => near !== child && same(near.at, at));
      const classes = `child ${dressOf(id, view)}${child.carrying ? " carrying" : ""}${child.can_move ? " ready" : ""}`;
      const nudge = crowded ? (sideOf(id) === "red" ? -13 : 13) : 0;
      wanted.set(id, { at, art, classes, hat: outfitOf(view, id)?.hat, label: id.slice(-1), child: id, nudge });
      // A thief in a bush is all but hidden, so the flag sticks out of it.
      if (child.carrying && !art.endsWith("carrying")) {
        wanted.set(`loot-${id}`, { at, art: "flag", classes: `loot ${dressOf(id)}`, nudge: 15 });
      }
    }
    for (const [key, drawn] of [...this.#drawn].filter(([key]) => !wanted.has(key))) {
      this.#drawn.delete(key);
      // A child and his last-seen marker hand one element over, because building a picture would drop a frame.
      const twin = key.startsWith("last-") ? key.slice(5) : `last-${key}`;
      if (wanted.has(twin) && !this.#drawn.has(twin)) handedOver.set(twin, drawn.element);
      else drawn.element.remove();
    }
    for (const [key, piece] of wanted) this.#place(key, piece, duration, handedOver.get(key));
  }

  /** @param {string} key @param {Piece} piece @param {number} duration @param {HTMLElement} [spare] */
  #place(key, { at, art, classes, hat, label = "", child, nudge }, duration, spare) {
    const known = this.#drawn.get(key);
    const element = known?.element ?? spare ?? html("div", {}, sprite(art), html("span"));
    const [picture, caption] = element.children;
    const to = this.#corner(at, nudge);
    element.className = `piece ${classes}`;
    Object.assign(element.dataset, { piece: key, at: keyOf(at), art });
    Object.assign(element.style, { transform: translate(to), zIndex: child ? 100 + at[1] : art ? 1 : 200 });
    setChild(picture, art, hat);
    setText(caption, label);
    this.#drawn.set(key, { element, at, nudge });
    if (!known) {
      if (!spare) this.element.append(element);
      if (duration && child) animate(element, [{ opacity: 0 }, { opacity: 1 }], { duration });
    } else if (!same(known.at, at) && duration && child) {
      const from = this.#corner(known.at, known.nudge);
      const tilt = (at[0] + at[1]) % 2 ? 6 : -6;
      const hop = `${translate([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2 - 7 * this.#zoom])} rotate(${tilt}deg)`;
      animate(
        element,
        [translate(from), hop, translate(to)].map((transform) => ({ transform })),
        { duration },
      );
    }
  }

  /** Has a child jump for joy, where he is in sight. @param {string | null} id */
  cheer(id) {
    const picture = this.#drawn.get(id ?? "")?.element.firstElementChild;
    const frames = ["0 0", "0 -28%", "0 0", "0 -16%", "0 0"].map((translate) => ({ translate }));
    if (picture) animate(picture, frames, { duration: 700, easing: "ease-out" });
  }

  /** A ring and stars that fly out from a hex. @param {Hex} at @param {number} duration */
  sparkle(at, duration) {
    const [ring, stars] = [html("i"), Array.from({ length: SPARKS }, () => sprite("icon-star"))];
    const element = html("div", { class: "piece sparks" }, ring, ...stars);
    element.style.transform = translate(this.#corner(at));
    const timing = { duration, easing: "ease-out", fill: /** @type {const} */ ("forwards") };
    if (!animate(ring, [{ scale: 0.3 }, { scale: 3, opacity: 0 }], timing)) return;
    stars.forEach((star, i) => {
      const turned = `rotate(${(360 * i) / SPARKS}deg)`;
      const frames = [
        { transform: `${turned} translateY(0)` },
        { opacity: 1, offset: 0.7 },
        { transform: `${turned} translateY(-70px) rotate(180deg)`, opacity: 0 },
      ];
      animate(star, frames, timing);
    });
    this.element.append(element);
    setTimeout(() => element.remove(), duration);
  }

  /** A word that bursts from a hex and fades. @param {Hex} at @param {string} word @param {number} duration */
  burst(at, word, duration) {
    const star = html("b", {}, word);
    const element = html("div", { class: "piece burst" }, star);
    element.style.transform = translate(this.#corner(at));
    this.element.append(element);
    const frames = [
      { transform: "scale(0.2) rotate(-20deg)", opacity: 0 },
      { transform: "scale(1.2) rotate(4deg)", opacity: 1, offset: 0.18 },
      { transform: "scale(1) rotate(-4deg)", opacity: 1, offset: 0.3 },
      { transform: "scale(1) rotate(-4deg)", opacity: 1, offset: 0.85 },
      { transform: "scale(1.1) rotate(-4deg)", opacity: 0 },
    ];
    animate(star, frames, { duration, fill: "forwards" });
    setTimeout(() => element.remove(), duration);
  }
}
