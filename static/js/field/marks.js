/** What is drawn over the terrain and under the children: shade, doubtful bushes, trails, reach and the plan. */

/** @import {Scene} from "../game/scene.js" */
/** @import {Hex, Picture} from "../game/types.js" */
/** @import {Box} from "./camera.js" */

import { centre, distance, hexesOf, letterAt, lineThrough, outline, same } from "../game/hex.js";
import { other, sideOf, teamOf } from "../game/scene.js";
import { svg } from "../shared/dom.js";
import { blob, planted, shape } from "./shapes.js";

/**
 * @typedef {object} Route
 * @property {Hex[]} hexes From where the child stands.
 * @property {string} label
 * @property {Hex[]} [stops]
 * @property {{art: string, className: string}} [ghost] The child as he would stand at the end.
 */

/** @param {Hex} at */
const shiftTo = (at) => `translate(${centre(at).join(" ")})`;

/** @param {Hex[]} hexes @param {number} radius */
const dots = (hexes, radius) => hexes.map((at) => blob(...centre(at), radius)).join("");

/** @param {Route} route */
function paintRoute({ hexes, label, stops = [], ghost }) {
  const end = hexes[hexes.length - 1];
  const line = lineThrough(hexes);
  const width = 14 + 9 * label.length;
  const tag = svg(
    "g",
    { class: "route-cost", transform: `${shiftTo(end)} translate(0 ${ghost ? 30 : 0})` },
    svg("rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 }),
    svg("text", { y: 5.5 }, label),
  );
  return [
    shape("route-end", outline([end])),
    shape("route-edge", line),
    shape("route-line", line),
    ...stops.map((at) => svg("circle", { class: "route-stop", r: 8, transform: shiftTo(at) })),
    ...(ghost ? [planted(ghost.art, end, { className: `route-ghost ${ghost.className}` })] : []),
    ...(label ? [tag] : []),
  ];
}

/** Bushes in sight in which an unseen enemy could be. @param {Picture} view @param {Scene} scene */
function doubtfulBushes({ you, field, sight, bonuses, zone_radius = 0 }, scene) {
  if (!you || !sight || bonuses?.[you].some(({ id }) => id === "eagle_eye")) return [];
  if (teamOf(other(you)).every((id) => id in scene.children)) return [];
  const known = Object.values(scene.children);
  return hexesOf(field.rows, "B").filter(
    (at) =>
      letterAt(sight, at) === "1" &&
      distance(at, field.flags[other(you)]) > zone_radius &&
      !known.some((child) => same(child.at, at)),
  );
}

export class Marks {
  #shade = shape("shade");
  #doubts = shape("doubts");
  #far = shape("reach-far");
  #near = shape("reach-near");
  #farDots = shape("dots-far");
  #nearDots = shape("dots-near");
  #trails = svg("g");
  #chosen = shape("chosen");
  #hint = svg("g", { class: "route hint" });
  #route = svg("g", { class: "route", "data-part": "route" });
  #pointed = shape("pointed");
  #goal = shape("goal");
  #cursor = shape("cursor");
  /** @type {string[] | undefined} */
  #sight;

  /** @param {Box} world */
  constructor({ x, y, width, height }) {
    this.everywhere = `M${x - 20} ${y - 20}h${width + 40}v${height + 40}h${-width - 40}z`;
    /** These change once a move. */
    this.ground = [this.#shade, this.#far, this.#near, this.#farDots, this.#nearDots, this.#doubts];
    /** These change with every step, or as the pointer moves. */
    this.lines = [this.#trails, this.#goal, this.#chosen, this.#pointed, this.#hint, this.#route, this.#cursor];
  }

  /** Shades all that is out of sight. @param {string[] | undefined} sight */
  shade(sight) {
    if (String(sight) === String(this.#sight)) return;
    this.#sight = sight;
    const dark = sight?.some((row) => row.includes("0"));
    this.#shade.setAttribute("d", sight && dark ? this.everywhere + outline(hexesOf(sight, "1")) : "");
  }

  /** @param {Picture} view @param {Scene} scene */
  doubts(view, scene) {
    const marks = doubtfulBushes(view, scene).map(
      (at) => `M${centre(at).join(" ")}m11-19a4 4 0 1 1 5.5 3.7q-1.5.8-1.5 2.5m0 4.5h0`,
    );
    setShape(this.#doubts, marks.join(""));
  }

  /** The enemy's footprints, or everybody's with the fog lifted. @param {Scene} scene */
  trails({ trails, you }) {
    const shown = trails.filter(({ child }) => sideOf(child) !== you);
    if (!shown.length && !this.#trails.firstChild) return;
    this.#trails.replaceChildren(
      ...shown.map(({ child, hexes }) => {
        const line = `${lineThrough(hexes)}h0`;
        return svg("g", { class: `trail side-${sideOf(child)}` }, shape("trail-edge", line), shape("trail-line", line));
      }),
    );
  }

  /** @param {Hex[]} near Within half the throw. @param {Hex[]} far */
  reach(near, far) {
    setShape(this.#nearDots, dots(near, 5));
    setShape(this.#farDots, dots(far, 3.5));
    setShape(this.#near, outline(near));
    setShape(this.#far, outline(far.length ? [...near, ...far] : []));
  }

  /** @param {Hex | null} at */
  choose(at) {
    setShape(this.#chosen, at ? outline([at]) : "");
  }

  /** The plan that waits to be confirmed. @param {Route | null} route */
  route(route) {
    this.#route.replaceChildren(...(route ? paintRoute(route) : []));
  }

  /** The way to the hex under the mouse. @param {Route | null} route */
  hint(route) {
    this.#hint.replaceChildren(...(route ? paintRoute(route) : []));
  }

  /** @param {Hex[]} hexes */
  point(hexes) {
    setShape(this.#pointed, outline(hexes));
  }

  /** For a host's own use: nothing else clears it. @param {Hex[]} hexes */
  goal(hexes) {
    setShape(this.#goal, outline(hexes));
  }

  /** @param {Hex | null} at */
  cursor(at) {
    setShape(this.#cursor, at ? outline([at]) : "");
  }
}

/** Setting an equal shape would still repaint it. @param {SVGPathElement} path @param {string} d */
function setShape(path, d) {
  if (path.getAttribute("d") !== d) path.setAttribute("d", d);
}
