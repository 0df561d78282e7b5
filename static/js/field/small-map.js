/** The whole field in small, with the part that the window shows. A press on it goes there. */

/** @import {Board} from "./board.js" */
/** @import {Hex} from "../game/types.js" */

import { centre, hexesNear, hexesOf, lineThrough, outline } from "../game/hex.js";
import { SIDES, sideOf } from "../game/scene.js";
import { html, svg } from "../shared/dom.js";
import { setShape, shape } from "./shapes.js";

/** A line of no length on each hex, which its cap turns into a spot. @param {string} className @param {Hex[]} hexes */
const spots = (className, hexes) => shape(className, hexes.map((at) => `${lineThrough([at])}h1`).join(""));

export class SmallMap {
  #whereabouts = shape("map-whereabouts");
  #pieces = svg("g");
  #window = html("i");

  /** @param {HTMLElement} element @param {Board} board */
  constructor(element, board) {
    const { camera, view } = board;
    const { x, y, width, height } = camera.boxes.field;
    const zones = SIDES.map((side) => {
      return shape(
        `map-zone side-${side}`,
        outline(hexesNear(view.field.rows, view.field.flags[side], view.zone_radius)),
      );
    });
    const trees = spots("map-trees", hexesOf(view.field.rows, "T"));
    const viewBox = `${x} ${y} ${width} ${height}`;
    // Terrain and pieces are separate pictures, so that a step does not repaint the trees.
    const pictures = [
      svg("svg", { viewBox }, ...zones, trees, this.#whereabouts),
      svg("svg", { viewBox }, this.#pieces),
    ];
    element.style.setProperty("aspect-ratio", String(width / height));
    element.append(...pictures, this.#window);
    this.element = element;
    this.board = board;

    /** @param {PointerEvent} event */
    const go = ({ clientX, clientY, buttons }) => {
      const box = element.getBoundingClientRect();
      const [across, down] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
      if (buttons) camera.moveTo(x + across * width, y + down * height, camera.zoom);
    };
    element.addEventListener("pointerdown", go);
    element.addEventListener("pointermove", go);
    board.addEventListener("move", () => this.#showWindow());
    board.addEventListener("draw", () => this.#showPieces());
    this.#showWindow();
    this.#showPieces();
  }

  /** @param {Hex[]} hexes */
  whereabouts(hexes) {
    setShape(this.#whereabouts, outline(hexes));
  }

  #showWindow() {
    const { x, y, zoom, width, height, boxes, showsAll, isCramped } = this.board.camera;
    const [across, down] = [width / zoom / boxes.field.width, height / zoom / boxes.field.height];
    const [left, top] = [(x - boxes.field.x) / boxes.field.width, (y - boxes.field.y) / boxes.field.height];
    this.element.toggleAttribute("hidden", showsAll || isCramped);
    Object.assign(this.#window.style, {
      width: `${100 * across}%`,
      height: `${100 * down}%`,
      transform: `translate(${(100 * left) / across - 50}%, ${(100 * top) / down - 50}%)`,
    });
  }

  #showPieces() {
    const { scene, view } = this.board;
    const flags = SIDES.filter((side) => !scene.stolen[side]).map((side) => ({ side, at: view.field.flags[side] }));
    const children = Object.values(scene.children).flatMap(({ id, at, carrying }) =>
      at
        ? [
            spots(`map-edge side-${sideOf(id)}${carrying ? " thief" : ""}`, [at]),
            spots(`map-child side-${sideOf(id)}`, [at]),
          ]
        : [],
    );
    this.#pieces.replaceChildren(
      ...flags.map(({ side, at }) =>
        shape(`map-flag side-${side}`, `M${centre(at).join(" ")}m-50 80v-170l150 55-150 55`),
      ),
      ...children,
    );
  }
}
