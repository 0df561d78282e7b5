/** What is drawn over the terrain and under the children: shade, guesses, trails, reach, pins and the plan. */

/** @import {Scene, Trail} from "../game/scene.js" */
/** @import {Hex} from "../game/types.js" */

import { centre, hexesOf, letterAt, lineThrough, neighbours, outline } from "../game/hex.js";
import { sideOf } from "../game/scene.js";
import { svg } from "../shared/dom.js";
import { blob, planted, setShape, shape } from "./shapes.js";

/**
 * @typedef {object} Route
 * @property {Hex[]} hexes From where the child stands.
 * @property {string} label
 * @property {string} [warning] Of the danger at its end.
 * @property {Hex[]} [stops]
 * @property {{art: string, className: string}} [ghost] The child as he would stand at the end.
 */

/** @param {Hex} at */
const shiftTo = (at) => `translate(${centre(at).join(" ")})`;

/** @param {Hex[]} hexes @param {number} radius */
const dots = (hexes, radius) => hexes.map((at) => blob(...centre(at), radius)).join("");

/** The same shape on each of these hexes. @param {Hex[]} hexes @param {string} path From a hex's middle. */
const stamps = (hexes, path) => hexes.map((at) => `M${centre(at).join(" ")}${path}`).join("");

const QUESTION_MARK = "m-5.5-9a6 6 0 1 1 8 5.6q-2.3 1.2-2.3 4.2m0 7h0";
const HATCHING = "m-26-15 52 30m-39-37.5 39 22.5m-52 0 39 22.5";
const PIN = "m0 6q-13-14-13-24a13 13 0 0 1 26 0q0 10-13 24m-4.5-24a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0";

/** @param {string} className @param {Hex} at @param {number} drop @param {string} label */
function tag(className, at, drop, label) {
  const width = 16 + 10.5 * label.length;
  const face = [svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: 12 }), svg("text", { y: 6.5 }, label)];
  return svg("g", { transform: `${shiftTo(at)} translate(0 ${drop})` }, svg("g", { class: className }, ...face));
}

/** @param {Route} route */
function paintRoute({ hexes, label, warning, stops = [], ghost }) {
  const end = hexes[hexes.length - 1];
  const line = lineThrough(hexes);
  // The warning keeps clear of the child who is to walk.
  const comesFromAbove = hexes[0][1] < end[1];
  return [
    shape("route-edge", line),
    shape("route-line", line),
    ...stops.map((at) => svg("circle", { class: "route-stop", r: 8, transform: shiftTo(at) })),
    ...(ghost ? [planted(ghost.art, end, { className: `route-ghost ${ghost.className}` })] : []),
    ...(label ? [tag("route-tag", end, ghost ? 28 : 0, label)] : []),
    ...(warning ? [tag("route-tag danger", end, comesFromAbove ? 56 : -62, warning)] : []),
  ];
}

/** @param {Trail} trail */
function paintTrail({ child, hexes }) {
  const line = `${lineThrough(hexes)}h0`;
  return svg("g", { class: `trail side-${sideOf(child)}` }, shape("trail-edge", line), shape("trail-line", line));
}

export class Marks {
  #shade = shape("shade");
  #whereabouts = shape("whereabouts");
  #hatching = shape("whereabouts-hatching");
  #doubtEdges = shape("doubt-edges");
  #doubts = shape("doubts");
  #far = shape("reach-far");
  #near = shape("reach-near");
  #pins = shape("pins");
  #trails = svg("g");
  #chosen = shape("chosen");
  #played = svg("g", { "data-part": "played" });
  #advised = svg("g", { class: "route advised", "data-part": "advised" });
  #hint = svg("g", { class: "route hint" });
  #route = svg("g", { class: "route", "data-part": "route" });
  #onward = shape("onward-way");
  #aims = shape("aim");
  #pointed = shape("pointed");
  #goal = shape("goal");
  #cursor = shape("cursor");
  /** What is not shaded. @type {string[] | undefined} */
  sight;

  /** The lower layer, whose marks change once a move. */
  ground = [
    this.#shade,
    this.#whereabouts,
    this.#hatching,
    this.#far,
    this.#near,
    this.#doubtEdges,
    this.#doubts,
    this.#pins,
  ];
  /** The upper layer, whose marks change with every step or as the pointer moves. */
  lines = [
    this.#trails,
    this.#goal,
    this.#chosen,
    this.#pointed,
    this.#aims,
    this.#onward,
    this.#played,
    this.#advised,
    this.#hint,
    this.#route,
    this.#cursor,
  ];

  /** Shades all that is out of sight. @param {string[] | undefined} sight */
  shade(sight) {
    if (String(sight) === String(this.sight)) return;
    this.sight = sight;
    const dark = hexesOf(sight ?? [], "0");
    // The shade reaches under the forest's edge, because the meadow would otherwise shine through there.
    const fringe = dark.flatMap(neighbours).filter((at) => !letterAt(sight ?? [], at));
    this.#shade.setAttribute("d", outline([...dark, ...fringe]));
  }

  /** Where one enemy may be. @param {Hex[]} hexes */
  whereabouts(hexes) {
    setShape(this.#whereabouts, outline(hexes));
    setShape(this.#hatching, stamps(hexes, HATCHING));
  }

  /** @param {Hex[]} bushes Those that may hold someone. */
  doubts(bushes) {
    for (const path of [this.#doubtEdges, this.#doubts]) setShape(path, stamps(bushes, `m14-12${QUESTION_MARK}`));
  }

  /** @param {Hex[]} hexes */
  pins(hexes) {
    setShape(this.#pins, stamps(hexes, PIN));
  }

  /** The enemy's footprints, or everybody's with the fog lifted. @param {Scene} scene */
  trails({ trails, you }) {
    const shown = trails.filter(({ child }) => sideOf(child) !== you);
    if (!shown.length && !this.#trails.firstChild) return;
    this.#trails.replaceChildren(...shown.map(paintTrail));
  }

  /** @param {Hex[]} near Within half the throw: these get a dot. @param {Hex[]} far These get a ring. */
  reach(near, far) {
    setShape(this.#near, dots(near, 6.5));
    setShape(this.#far, dots(far, 6.5) + dots(far, 4.3));
  }

  /** @param {Hex | null} at */
  choose(at) {
    setShape(this.#chosen, at ? outline([at]) : "");
  }

  /** The plan that waits to be confirmed. @param {Route | null} route */
  route(route) {
    this.#route.replaceChildren(...(route ? paintRoute(route) : []));
  }

  /** The player's goals, and the way to one that is left for later turns. @param {Hex[]} goals @param {Hex[]} way */
  aim(goals, way) {
    setShape(this.#aims, dots(goals, 25) + dots(goals, 13));
    setShape(this.#onward, way.length > 1 ? lineThrough(way) : "");
  }

  /** The coach's walks, and the hexes that he would retreat to. @param {Route[]} routes @param {Hex[]} ringed */
  advise(routes, ringed) {
    const rings = ringed.length ? [shape("goal", outline(ringed))] : [];
    this.#advised.replaceChildren(...routes.flatMap(paintRoute), ...rings);
  }

  /** The walks that the coach's are compared with. Other footprints would be mistaken for them. @param {Trail[]} trails */
  played(trails) {
    this.#trails.style.display = trails.length ? "none" : "";
    this.#played.replaceChildren(...trails.map(paintTrail));
  }

  /** The way to the hex under the mouse. @param {Route | null} route */
  hint(route) {
    this.#hint.replaceChildren(...(route ? paintRoute(route) : []));
  }

  /** @param {Hex[]} hexes */
  point(hexes) {
    setShape(this.#pointed, outline(hexes));
  }

  /** Rings a goal for the page that hosts the board. Nothing else clears it. @param {Hex[]} hexes */
  goal(hexes) {
    setShape(this.#goal, outline(hexes));
  }

  /** @param {Hex | null} at */
  cursor(at) {
    setShape(this.#cursor, at ? outline([at]) : "");
  }
}
