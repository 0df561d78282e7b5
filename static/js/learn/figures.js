/** Draws the rules page's pictures with the board itself. */

/** @import {Route} from "../field/marks.js" */
/** @import {Hex, Picture} from "../game/types.js" */

import { Board } from "../field/board.js";
import { part } from "../shared/dom.js";

/** @type {Record<string, {picture: Picture, frame: Hex[], route?: Route, near?: Hex[], far?: Hex[]}>} */
const figures = JSON.parse(document.getElementById("figures")?.textContent ?? "");

for (const [name, { picture, frame, route, near = [], far = [] }] of Object.entries(figures)) {
  const board = new Board(part(document, `figure-${name}`), picture, {
    still: true,
    frame: (camera) => (frame.length ? camera.frameHexes(frame) : camera.fit()),
  });
  board.marks.route(route ?? null);
  board.marks.reach(near, far);
}
