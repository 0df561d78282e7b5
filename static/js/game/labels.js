/** Short labels that the table and the replay both use. It has no DOM. */

/** @import {Picture, Side} from "./types.js" */

import { gettext, interpolate, ngettext, pgettext } from "../shared/gettext.js";
import { capital, count, nameOf } from "./words.js";

/** @param {number} turn */
export const turnLabel = (turn) => interpolate(gettext("Turn %(turn)s"), { turn });

/** @param {number} count */
export const commandPointsLabel = (count) =>
  interpolate(ngettext("%(count)s command point", "%(count)s command points", count), { count });

/** @param {number[]} dice */
export const diceLabel = ([first, second]) =>
  // Translators: The faces of two dice.
  interpolate(gettext("%(first)s and %(second)s"), { first, second });

/** @param {Side} side @param {number[]} dice */
export function throwLabel(side, [first, second]) {
  const words =
    side === "red" ? gettext("Red threw %(first)s and %(second)s") : gettext("Blue threw %(first)s and %(second)s");
  return interpolate(words, { first, second });
}

/** "You", "Red" or "Blue". @param {Pick<Picture, "you">} view @param {Side} side */
export function sideLabel({ you }, side) {
  if (side === you) return pgettext("side", "You");
  return side === "red" ? pgettext("side", "Red") : pgettext("side", "Blue");
}

/** @param {Picture} view @param {string} child */
export const titleOf = (view, child) => capital(nameOf(view, child));

/** "1 day" or "30 seconds". @param {number} seconds */
export function span(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [name, length] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return count(seconds / length, name);
}
