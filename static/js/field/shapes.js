/** The SVG elements that the field is drawn from. */

/** @import {Hex} from "../game/types.js" */

import { centre } from "../game/hex.js";
import { svg } from "../shared/dom.js";
import { linkTo } from "./sprites.js";

/** @param {string} className @param {string} [d] */
export const shape = (className, d = "") => svg("path", { class: className, d });

/** SVG path data for an ellipse. @param {number} x @param {number} y @param {number} rx */
export const blob = (x, y, rx, ry = rx) =>
  `M${x - rx} ${y}a${rx} ${ry} 0 1 0 ${2 * rx} 0a${rx} ${ry} 0 1 0 ${-2 * rx} 0`;

/** A piece of scenery standing on a hex. @param {string} id @param {Hex} at */
export function planted(id, at, { scale = 1, dx = 0, dy = 0, className = "" } = {}) {
  const [[x, y], size] = [centre(at), 72 * scale];
  const box = { x: x + dx - size / 2, y: y + dy - (size * 2) / 3, width: size, height: size };
  return svg("use", { href: linkTo(id), class: className, ...box });
}

/** Skips an equal shape, because setting it would still repaint. @param {SVGPathElement} path @param {string} d */
export function setShape(path, d) {
  if (path.getAttribute("d") !== d) path.setAttribute("d", d);
}
