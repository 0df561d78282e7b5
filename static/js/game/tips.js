/** What a newcomer is told, each thing once, when it first comes up. It has no DOM. */

/** @import {View} from "./types.js" */

import { gettext } from "../shared/gettext.js";
import { letterAt } from "./hex.js";
import { other, sideOf } from "./scene.js";

/** Those that fit the position, each with its name, the most pressing first. @param {View} view @returns {[string, string][]} */
export function tipsFor({ you, children, stolen, shop, field, points, turn }) {
  const own = children.filter(({ id }) => sideOf(id) === you);
  const seesAnEnemy = children.some(({ id, at, state }) => sideOf(id) !== you && at && state === "free");
  const sharers = own.filter(({ can_move, points_left }) => can_move && points_left !== points);
  /** @type {[string, unknown, string][]} */
  const tips = [
    ["robbed", stolen[you], gettext("Find the thief! Step on him, and your flag is back at home.")],
    ["thief", stolen[other(you)], gettext("You have the flag! Run into your striped zone, and hide on the way.")],
    [
      "out",
      own.some(({ state }) => state === "out"),
      gettext("A thief who is tagged is out until you throw a double."),
    ],
    ["caught", own.some(({ state }) => state === "caught"), gettext("A child who is caught misses one turn.")],
    ["enemy", seesAnEnemy, gettext("An enemy! Step on him to catch him, and he misses a turn.")],
    ["flag", turn <= 2, gettext("The other flag is across the wood. An arrow at the edge shows the way.")],
    ["halves", sharers.length > 1, gettext("Two children can share a throw, with up to half of it each.")],
    ["bush", own.some(({ at }) => at && letterAt(field.rows, at) === "B"), gettext("A bush hides whoever is in it.")],
    [
      "bonus",
      turn > 2 && shop.some(({ refusal }) => !refusal),
      gettext("Stars buy bonuses. Press a bright one at the bottom."),
    ],
    ["shade", turn > 4, gettext("Your children cannot see into the shade. An enemy may be there.")],
  ];
  return tips.filter(([, fits]) => fits).map(([name, , words]) => [name, words]);
}
