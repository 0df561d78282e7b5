/** Arrows at the window's edge, to the flags, the known enemies and an unseen thief outside it. A press on one goes there. */

/** @import {Board} from "./board.js" */
/** @import {Hex} from "../game/types.js" */

import { other, SIDES, sideOf } from "../game/scene.js";
import { looksOf } from "../game/words.js";
import { html } from "../shared/dom.js";
import { dressOf } from "./pieces.js";
import { setSprite, sprite } from "./sprites.js";

/** From the window's edge to an arrow's middle, and between two arrows, in pixels. */
const EDGE = 25;
const SPACING = 32;
/** A sighting older than this many turns is not pointed to, unless it was of the thief. */
const FRESH_TURNS = 2;

/** @param {Board} board @returns {{name: string, at: Hex, art: string, classes: string}[]} */
function targetsOn({ scene, view, suspected }) {
  const flags = SIDES.filter((side) => !scene.stolen[side]).map((side) => {
    return { name: `flag-${side}`, at: view.field.flags[side], art: "flag", classes: `side-${side}` };
  });
  const inSight = Object.values(scene.children).filter(({ id, carrying }) => sideOf(id) !== scene.you || carrying);
  const remembered = Object.values(scene.lastSeen).filter(
    ({ turn, carrying }) => carrying || scene.turn - turn <= FRESH_TURNS,
  );
  const children = [...inSight, ...remembered].flatMap(({ id, at, carrying }) => {
    const classes = `${dressOf(id, view)}${carrying ? " thief" : ""}${id in scene.lastSeen ? " remembered" : ""}`;
    return at ? [{ name: id, at, art: `${looksOf(view, id)}${carrying ? "-carrying" : ""}`, classes }] : [];
  });
  if (!suspected || !scene.you) return [...children, ...flags];
  // The arrow to the unseen thief takes the place of the one to where he was last seen.
  const suspect = { name: "suspect", at: suspected, art: "flag", classes: `side-${other(scene.you)} thief suspect` };
  const others = children.filter(({ name }) => !scene.lastSeen[name]?.carrying);
  return [suspect, ...others, ...flags];
}

/** @param {HTMLElement} place @param {Board} board @param {(at: Hex) => boolean} [takesPress] In place of going there. */
export function showEdgeArrows(place, board, takesPress) {
  const { camera } = board;
  /** By the name of what each points to. @type {Map<string, {at: Hex, element: HTMLElement, point: HTMLElement}>} */
  const arrows = new Map();

  function position() {
    const [top, bottom] = [camera.insets.top + EDGE, camera.height - EDGE];
    const [midX, midY] = [camera.width / 2, (top + bottom) / 2];
    /** @type {number[][]} */
    const taken = [];
    for (const { at, element, point } of arrows.values()) {
      const [x, y] = camera.pixelOf(at);
      const isInside = x > 0 && x < camera.width && y > 0 && y < camera.height;
      if (element.hidden !== isInside) element.hidden = isInside;
      if (isInside) continue;
      const [dx, dy] = [x - midX, y - midY];
      const [toSide, toEnd] = [(midX - EDGE) / Math.abs(dx), (bottom - midY) / Math.abs(dy)];
      const spot = [midX + dx * Math.min(toSide, toEnd), midY + dy * Math.min(toSide, toEnd)];
      // An arrow that would cover another slides along its edge, towards the middle.
      const [axis, way] = toSide < toEnd ? [1, dy > 0 ? -1 : 1] : [0, dx > 0 ? -1 : 1];
      while (taken.some(([a, b]) => Math.hypot(a - spot[0], b - spot[1]) < SPACING)) spot[axis] += way * 8;
      taken.push(spot);
      element.style.transform = `translate(${Math.round(spot[0])}px, ${Math.round(spot[1])}px)`;
      point.style.transform = `rotate(${Math.atan2(dy, dx).toFixed(1)}rad)`;
    }
  }

  /** @param {string} name @param {Hex} at @param {string} art */
  function add(name, at, art) {
    const point = html("i");
    const arrow = { at, point, element: html("div", { "data-arrow": name }, point, sprite(art)) };
    arrow.element.addEventListener("click", () => takesPress?.(arrow.at) || camera.centreOn(arrow.at));
    place.append(arrow.element);
    arrows.set(name, arrow);
    return arrow;
  }

  function draw() {
    const targets = targetsOn(board);
    for (const [name, { element }] of arrows) {
      if (!targets.some((target) => target.name === name) && arrows.delete(name)) element.remove();
    }
    for (const { name, at, art, classes } of targets) {
      const { element } = Object.assign(arrows.get(name) ?? add(name, at, art), { at });
      element.className = `arrow ${classes}`;
      setSprite(element.children[1], art);
    }
    position();
  }

  board.addEventListener("move", position);
  board.addEventListener("draw", draw);
  board.addEventListener("suspect", draw);
  draw();
}
