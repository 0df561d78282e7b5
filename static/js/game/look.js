/** An address's fragment that names the hexes at which a board should open. */

/** @import {Hex} from "./types.js" */

import { letterAt } from "./hex.js";

const PREFIX = "#look=";

/** @param {Hex[]} hexes */
export const lookFragment = (hexes) => (hexes.length ? PREFIX + hexes.join(";") : "");

/** Those of its hexes that are on this field. @param {string} fragment @param {string[]} rows */
export function hexesToLookAt(fragment, rows) {
  const pairs = fragment.startsWith(PREFIX) ? fragment.matchAll(/(-?\d+),(\d+)/g) : [];
  return [...pairs].map(([, q, r]) => /** @type {Hex} */ ([Number(q), Number(r)])).filter((at) => letterAt(rows, at));
}
