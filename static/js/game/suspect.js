/** Where to look for a thief who has your flag and is out of sight. It has no DOM. */

/** @import {Scene} from "./scene.js" */
/** @import {Facts, Hex, Picture} from "./types.js" */

import { centre, hexesOf, keyOf } from "./hex.js";
import { sideOf } from "./scene.js";

/** The hex of these that is nearest to their middle. @param {Hex[]} hexes */
function middleOf(hexes) {
  const [x, y] = [0, 1].map((axis) => hexes.reduce((sum, at) => sum + centre(at)[axis], 0) / hexes.length);
  const gap = (/** @type {Hex} */ at) => Math.hypot(centre(at)[0] - x, centre(at)[1] - y);
  return hexes.reduce((best, at) => (gap(at) < gap(best) ? at : best));
}

/**
 * Every hex where he may be, and one to point at. Without the aids that is where he was last known to be.
 * @param {Picture} view @param {Scene} scene @param {Facts | null} facts @returns {{hexes: Hex[], at: Hex} | null}
 */
export function unseenThief({ you, field, result }, scene, facts) {
  const isSeen = Object.values(scene.children).some(({ id, at, carrying }) => at && carrying && sideOf(id) !== you);
  if (!you || result || !scene.stolen[you] || isSeen) return null;
  const suspects = Object.values(facts?.enemies ?? {}).filter(({ may_carry }) => may_carry);
  const hexes = [...new Map(suspects.flatMap((one) => hexesOf(one.hexes, "1")).map((at) => [keyOf(at), at])).values()];
  const lastKnown = Object.values(scene.lastSeen).find(({ carrying }) => carrying)?.at ?? field.flags[you];
  return { hexes, at: hexes.length ? middleOf(hexes) : lastKnown };
}
