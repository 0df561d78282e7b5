/**
 * Pans and zooms the world inside its window. While it moves, only a transform changes, which the compositor
 * handles alone; once it rests, the world is laid out again at the new size, so that it is sharp.
 */

/** @import {Hex} from "../game/types.js" */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

import { centre, nearestHex } from "../game/hex.js";
import { flourish } from "../shared/dom.js";

/** At this zoom a hex is 32 pixels wide, which a finger can hit. */
export const READABLE_ZOOM = 0.62;
const CLOSEST = 2;
const REST_MS = 160;
const GLIDE_MS = 380;

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export class Camera {
  /** The point of the field that is in the middle of the window. */
  x = 0;
  y = 0;
  zoom = 1;
  #laidOutAt = 0;
  #restTimer = 0;
  /** @type {Animation | null} */
  #glide = null;

  /**
   * @param {HTMLElement} frame The window. @param {HTMLElement} world
   * @param {{world: Box, field: Box}} boxes The field is the part of the world that "fit" shows.
   * @param {(zoom: number) => void} onLayout
   */
  constructor(frame, world, boxes, onLayout) {
    this.frame = frame;
    this.world = world;
    this.boxes = boxes;
    this.onLayout = onLayout;
    this.width = frame.clientWidth;
    this.height = frame.clientHeight;
  }

  /** Sets the first picture, and lays the world out once, at the zoom that it ends with. @param {(camera: Camera) => void} frame */
  open(frame) {
    frame(this);
    this.#sharpen();
  }

  /** @param {number} width @param {number} height */
  resize(width, height) {
    [this.width, this.height] = [width, height];
    this.moveTo(this.x, this.y, this.zoom);
  }

  /** @param {number} x @param {number} y @param {number} zoom @returns {number} How long the move takes, in ms. */
  moveTo(x, y, zoom, glide = false) {
    const { field, world } = this.boxes;
    this.zoom = clamp(zoom, Math.min(this.#zoomToFit(field.width, field.height), CLOSEST), CLOSEST);
    /** @param {number} value @param {number} start @param {number} length @param {number} pixels */
    const inside = (value, start, length, pixels, slack = 60) => {
      // The slack lets a corner be pulled out from under the buttons that float over the board.
      const play = Math.max(0, length / 2 - (pixels / 2 - slack) / this.zoom);
      return clamp(value, start + length / 2 - play, start + length / 2 + play);
    };
    this.x = inside(x, field.x, field.width, this.width);
    this.y = inside(y, field.y, field.height, this.height, 96);

    if (!this.#laidOutAt) return 0;
    const from = glide ? getComputedStyle(this.world).transform : "";
    this.#glide?.cancel();
    const left = Math.round(this.width / 2 - (this.x - world.x) * this.zoom);
    const top = Math.round(this.height / 2 - (this.y - world.y) * this.zoom);
    const transform = `translate(${left}px, ${top}px) scale(${this.zoom / this.#laidOutAt})`;
    this.world.style.transform = transform;
    const timing = { duration: GLIDE_MS, easing: "ease-in-out" };
    this.#glide = from ? flourish(this.world, [{ transform: from }, { transform }], timing) : null;

    const duration = this.#glide ? GLIDE_MS : 0;
    clearTimeout(this.#restTimer);
    if (this.zoom !== this.#laidOutAt) this.#restTimer = setTimeout(() => this.#sharpen(), duration + REST_MS);
    return duration;
  }

  #sharpen() {
    this.#layOut();
    this.moveTo(this.x, this.y, this.zoom);
  }

  #layOut() {
    this.#laidOutAt = this.zoom;
    this.world.style.width = `${Math.round(this.boxes.world.width * this.zoom)}px`;
    this.world.style.height = `${Math.round(this.boxes.world.height * this.zoom)}px`;
    this.onLayout(this.zoom);
  }

  /** @param {number} width @param {number} height */
  #zoomToFit(width, height) {
    // A hidden board has no size yet.
    return Math.min(this.width / width, this.height / height) || 1;
  }

  /** @param {number} dx @param {number} dy In pixels. */
  panBy(dx, dy) {
    this.moveTo(this.x - dx / this.zoom, this.y - dy / this.zoom, this.zoom);
  }

  /** Zooms about a point, given in pixels from the middle of the window. @param {number} factor */
  zoomBy(factor, dx = 0, dy = 0, glide = false) {
    const { width, height } = this.boxes.field;
    const zoom = clamp(this.zoom * factor, this.#zoomToFit(width, height), CLOSEST);
    const shift = 1 / this.zoom - 1 / zoom;
    this.moveTo(this.x + dx * shift, this.y + dy * shift, zoom, glide);
  }

  get showsAll() {
    return this.zoom <= this.#zoomToFit(this.boxes.field.width, this.boxes.field.height);
  }

  /** Shows the whole field. */
  fit(glide = false) {
    const { x, y, width, height } = this.boxes.field;
    this.moveTo(x + width / 2, y + height / 2, 0, glide);
  }

  /** Shows these hexes as large as they fit, within limits of zoom. @param {Hex[]} hexes */
  frameHexes(hexes, { least = 0, most = CLOSEST, margin = 50, glide = false } = {}) {
    const [xs, ys] = [0, 1].map((axis) => hexes.map((at) => centre(at)[axis]));
    const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
    const zoom = clamp(this.#zoomToFit(right - left + 2 * margin, bottom - top + 2 * margin), least, most);
    return this.moveTo((left + right) / 2, (top + bottom) / 2, zoom, glide);
  }

  /** @param {Hex} at */
  centreOn(at, least = 0) {
    return this.moveTo(...centre(at), Math.max(this.zoom, least), true);
  }

  /** Whether a hex is well inside the window, clear of what floats over its edges. @param {Hex} at */
  shows(at) {
    const [x, y] = centre(at);
    const clear = (/** @type {number} */ pixels, /** @type {number} */ edge) => pixels / 2 - Math.min(edge, pixels / 4);
    return (
      Math.abs(x - this.x) * this.zoom < clear(this.width, 44) &&
      Math.abs(y - this.y) * this.zoom < clear(this.height, 84)
    );
  }

  /** Moves only if it must. @param {Hex} at */
  reveal(at) {
    return this.shows(at) ? 0 : this.centreOn(at);
  }

  /** The hex under a point of the screen, even in the middle of a glide. @param {number} clientX @param {number} clientY */
  hexUnder(clientX, clientY) {
    const [drawn, { x, y, width }] = [this.world.getBoundingClientRect(), this.boxes.world];
    const zoom = drawn.width / width;
    return nearestHex(x + (clientX - drawn.left) / zoom, y + (clientY - drawn.top) / zoom);
  }
}
