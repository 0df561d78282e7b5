/** Short labels that the table and the replay both use. It has no DOM. */

/** @import {Picture, Player, Side} from "./types.js" */

import { gettext, interpolate, ngettext, pgettext } from "../shared/gettext.js";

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

/** "Robin" for "Robin (guest)". @param {string} name */
export const withoutKind = (name) => name.split(" (")[0];

/**
 * A player's name in the page's language. A lesson's players have no `shown_name`. The computer goes by its animal
 * alone, since its face is shown.
 * @param {Player} player
 */
export const playerLabel = ({ shown_name, name, computer }) =>
  computer ? withoutKind(shown_name ?? name) : (shown_name ?? name);
