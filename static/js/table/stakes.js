/** The strip under the scoreboard: each side's thief, and its bonuses in effect. A press on one tells more. */

/** @import {Side, Thief, View} from "../game/types.js" */

import { sprite } from "../field/sprites.js";
import { describeThief, thiefLabel } from "../game/aid-words.js";
import { other } from "../game/scene.js";
import { bonusOf, turnsLeft } from "../game/words.js";
import { html, spoken, UNSPOKEN } from "../shared/dom.js";
import { formatNumber, gettext, interpolate, ngettext, pgettext } from "../shared/gettext.js";

/** @param {View} view @param {Side} side */
function stolenFlag({ you }, side) {
  if (side === you) return gettext("Your flag is stolen");
  return side === "red" ? gettext("Red’s flag is stolen") : gettext("Blue’s flag is stolen");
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

/** @param {View} view @param {Side} side @param {Thief[]} thieves */
function stakesOf(view, side, thieves) {
  const stakes = view.bonuses[side].map(({ id, last_turn }) => {
    const turns = turnsLeft(last_turn, view.turn);
    const { name, description, icon } = bonusOf(view, id);
    // A description speaks to the buyer.
    const theirs = gettext("For its buyer: “%(description)s”");
    const effect = side === view.you ? description : interpolate(theirs, { description });
    const words = `${interpolate(bonusLeft(view, side, turns), { bonus: name, turns })}. ${effect}`;
    return { side, art: icon, label: turns ? formatNumber(turns) : "", words };
  });
  if (view.stolen[other(side)]) {
    const thief = thieves.find((one) => one.side === side);
    const words = `${stolenFlag(view, other(side))}. ${thief ? describeThief(view, thief) : ""}`;
    stakes.unshift({ side, art: "flag", label: thief ? thiefLabel(view, thief) : pgettext("flag", "stolen"), words });
  }
  return stakes;
}

/**
 * @param {HTMLElement} list @param {View} view @param {Thief[]} thieves
 * @param {(words: string, thiefOf: Side | null) => void} onChoose
 */
export function showStakes(list, view, thieves, onChoose) {
  const [own, theirs] = [view.you, other(view.you)].map((side) => (view.result ? [] : stakesOf(view, side, thieves)));
  const stakes = [...own, ...theirs.reverse()];
  // Do not redraw an unchanged strip, because that would take the focus from a button.
  if (list.textContent === stakes.map(({ label, words }) => label + words).join("")) return;
  const items = stakes.map(({ side, art, label, words }) => {
    const button = html(
      "button",
      { type: "button", title: words },
      sprite(art),
      html("b", UNSPOKEN, label),
      spoken(words),
    );
    button.addEventListener("click", () => onChoose(words, art === "flag" ? side : null));
    return html(
      "li",
      { class: `side-${side} ${side === view.you ? "own" : "theirs"}${art === "flag" ? " thief" : ""}` },
      button,
    );
  });
  list.replaceChildren(...items);
}
