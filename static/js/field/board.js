/** A picture of the field that can be panned and zoomed. It only draws: see table/table.js for one that can be played on. */

/** @import {Insets} from "./camera.js" */
/** @import {Tap} from "./gestures.js" */
/** @import {Scene} from "../game/scene.js" */
/** @import {Hex, Picture} from "../game/types.js" */

import { boundsOf, nearestHex } from "../game/hex.js";
import { sceneOf } from "../game/scene.js";
import { html, svg } from "../shared/dom.js";
import { Camera } from "./camera.js";
import { watchGestures } from "./gestures.js";
import { Marks } from "./marks.js";
import { Pieces } from "./pieces.js";
import { paintTerrain } from "./terrain.js";

const FOREST_MARGIN = 190;
const FIT_MARGIN = 22;
const NO_INSETS = { top: 0, side: 0, bottom: 0 };

/** Fires "move" when the camera does, "draw" when the pieces are set, and "suspect". */
export class Board extends EventTarget {
  /** @type {(at: Hex, how: Tap) => void} */
  onTap = () => {};
  /** @type {(at: Hex | null) => void} */
  onHover = () => {};
  /** Where to look for a thief who is out of sight. @type {Hex | null} */
  suspected = null;
  #terrain;

  /**
   * @param {HTMLElement} element Its size comes from CSS. @param {Picture} view
   * @param {object} [options]
   * @param {boolean} [options.still] An illustration: it takes no input, and is framed afresh when its size changes.
   * @param {(camera: Camera) => void} [options.frame] What to show at first; the whole field by default.
   * @param {Insets} [options.insets]
   */
  constructor(element, view, { still = false, frame = (camera) => camera.fit(), insets = NO_INSETS } = {}) {
    super();
    const boxes = { world: boundsOf(view.field, FOREST_MARGIN), field: boundsOf(view.field, FIT_MARGIN) };
    const { x, y, width, height } = boxes.world;
    const viewBox = `${x} ${y} ${width} ${height}`;
    /** @param {string} name @param {SVGElement[]} shapes */
    const layer = (name, shapes) => svg("svg", { class: `board-layer ${name}`, viewBox }, ...shapes);

    this.element = element;
    this.view = view;
    this.scene = sceneOf(view);
    this.marks = new Marks();
    this.pieces = new Pieces(boxes.world);
    this.#terrain = layer("board-terrain", paintTerrain(view));
    const layers = [this.#terrain, layer("board-ground", this.marks.ground), layer("board-lines", this.marks.lines)];
    const world = html("div", { class: "board-world", "aria-hidden": "true" }, ...layers, this.pieces.element);

    element.classList.add("board");
    element.classList.toggle("still", still);
    this.camera = new Camera(element, world, boxes, insets, (zoom) => this.pieces.layOut(zoom));
    this.camera.onMove = () => this.dispatchEvent(new Event("move"));
    this.camera.open(frame);
    this.show(view);
    element.replaceChildren(world);

    /** Follows the element's size. Call it to have the camera right before the next frame. */
    this.measure = () => {
      const { clientWidth, clientHeight } = element;
      const { width, height } = this.camera;
      if (clientWidth === width && clientHeight === height) return;
      const showedAll = this.camera.showsAll;
      this.camera.resize(clientWidth, clientHeight);
      if (still || !width) frame(this.camera);
      else if (showedAll) this.camera.fit();
    };
    new ResizeObserver(this.measure).observe(element);
    if (still) return;
    /** @param {[number, number]} point */
    const hexUnder = (point) => this.pieces.hexOfChildAt(point) ?? nearestHex(...point);
    watchGestures(element, this.camera, {
      tap: (point, how) => this.onTap(hexUnder(point), how),
      hover: (point) => this.onHover(point && hexUnder(point)),
    });
  }

  /**
   * Sets the board to a view of the same field, as either side or with the fog lifted.
   * @param {Picture} view @param {Scene} [memories] From `sceneAfter`: adds last-seen markers and trails.
   */
  show(view, memories) {
    if (view.you !== this.view.you) this.#terrain.replaceChildren(...paintTerrain(view));
    this.view = view;
    this.draw(sceneOf(view, memories));
    this.marks.shade(view.sight);
  }

  /** Sets the children and trails alone. @param {Scene} scene @param {{runner?: string, duration?: number}} [motion] */
  draw(scene, motion) {
    const before = this.scene;
    this.scene = scene;
    this.pieces.draw(this.view, scene, motion);
    if (scene.trails !== before.trails || scene.you !== before.you) this.marks.trails(scene);
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {Hex | null} at */
  suspect(at) {
    if (String(at) === String(this.suspected)) return;
    this.suspected = at;
    this.dispatchEvent(new Event("suspect"));
  }

  /** Rings these hexes until the next call, and brings the last into the window. @param {Hex[]} hexes */
  point(hexes) {
    this.marks.point(hexes);
    if (hexes.length) this.camera.reveal(hexes[hexes.length - 1]);
  }
}
