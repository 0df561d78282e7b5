/** The list of what is in effect: stolen flags, children who are out, and bonuses. */

/** @import {Child, Side, View} from "../game/types.js" */

import { artOf } from "../field/pieces.js";
import { SIDES, sideOf } from "../game/scene.js";
import { bonusOf, describeBonus, looksOf, titleOf, turnsLeft } from "../game/words.js";
import { html, sprite } from "../shared/dom.js";
import { gettext, interpolate, ngettext, pgettext } from "../shared/gettext.js";

/** @param {Side} side @param {string} picture @param {string} words */
const item = (side, picture, words, attributes = {}) =>
  html("li", { class: `side-${side}`, ...attributes }, sprite(picture), words);

/** @param {View} view @param {Side} side */
function stolenFlag({ you }, side) {
  if (side === you) return gettext("Your flag is stolen");
  return side === "red" ? gettext("Red’s flag is stolen") : gettext("Blue’s flag is stolen");
}

/** @param {View} view @param {Child} child */
function childOut(view, { id }) {
  const words =
    looksOf(view, id) === "girl"
      ? pgettext("girl", "%(child)s: out till a double or Rescue")
      : pgettext("boy", "%(child)s: out till a double or Rescue");
  return interpolate(words, { child: titleOf(view, id) });
}

/** @param {View} view @param {Side} side @param {number} turns */
function bonusLeft({ you }, side, turns) {
  const owner = side === you ? "you" : side;
  if (!turns) {
    return {
      you: gettext("Your %(bonus)s: ending"),
      red: gettext("Red’s %(bonus)s: ending"),
      blue: gettext("Blue’s %(bonus)s: ending"),
    }[owner];
  }
  return {
    you: ngettext("Your %(bonus)s: %(turns)s turn", "Your %(bonus)s: %(turns)s turns", turns),
    red: ngettext("Red’s %(bonus)s: %(turns)s turn", "Red’s %(bonus)s: %(turns)s turns", turns),
    blue: ngettext("Blue’s %(bonus)s: %(turns)s turn", "Blue’s %(bonus)s: %(turns)s turns", turns),
  }[owner];
}

/** @param {View} view */
export const effectItems = (view) =>
  SIDES.flatMap((side) => {
    const stolen = view.stolen[side] ? [item(side, "flag", stolenFlag(view, side))] : [];
    const out = view.children
      .filter(({ id, state }) => sideOf(id) === side && state === "out")
      .map((child) => item(side, artOf(view, child), childOut(view, child)));
    const bonuses = view.bonuses[side].map(({ id, last_turn }) => {
      const turns = turnsLeft(last_turn, view.turn);
      const words = interpolate(bonusLeft(view, side, turns), { bonus: bonusOf(id).name, turns });
      return item(side, `bonus-${id}`, words, { title: describeBonus(id, last_turn, view.turn) });
    });
    return [...stolen, ...out, ...bonuses];
  });
