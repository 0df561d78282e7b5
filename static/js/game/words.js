/** The names of things, and the field in words. It has no DOM. */

/** @import {Scene} from "./scene.js" */
/** @import {Actor, Child, Hex, Picture, Result, Side} from "./types.js" */
/** @typedef {{text: string, hexes: Hex[], side?: Side}} Line */

import { bearing, columnOf, distance, letterAt, same } from "./hex.js";
import { other, SIDES, sideOf, teamOf } from "./scene.js";

/** @type {Record<string, {name: string, effect: string}>} */
const BONUSES = {
  rapid_runner: { name: "Rapid Runner", effect: "Your next turn has one more point." },
  lucky_luke: { name: "Lucky Luke", effect: "Your next throw has no ones." },
  ninja_master: {
    name: "Ninja Master",
    effect: "Your children can be seen from 8 hexes at most, until the end of your third turn after this one.",
  },
  eagle_eye: { name: "Eagle Eye", effect: "Your children see into bushes, until the end of your next turn." },
  second_wind: {
    name: "Second Wind",
    effect:
      "Your caught children recover now. They cannot move in this turn if two children have moved, or one has spent over half the throw.",
  },
  rescue: { name: "Rescue", effect: "Your children who are out come back now." },
};
/** @type {Record<string, string>} */
const TERRAIN = { ".": "Grass", B: "Bush", F: "Fence", T: "Tree" };

/** @param {string} id */
export const bonusOf = (id) => BONUSES[id] ?? { name: id, effect: "" };

/** @param {string} text */
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** @param {number} number @param {string} noun */
export const count = (number, noun, plural = `${noun}s`) => `${number} ${number === 1 ? noun : plural}`;

/** @param {Picture} view @param {string} child */
export const looksOf = (view, child) =>
  view.players?.[sideOf(child)].team[Number(child.slice(-1)) - 1] ?? (child.endsWith("2") ? "boy" : "girl");

/** "you" or "Blue". @param {Picture} view @param {Side} side */
export const who = (view, side) => (side === view.you ? "you" : capital(side));

/** "your" or "Blue's". @param {Picture} view @param {Side} side */
export const whose = (view, side) => (side === view.you ? "your" : `${capital(side)}’s`);

/** "Blue's girl 2". @param {Picture} view @param {string} child */
export const nameOf = (view, child) => `${whose(view, sideOf(child))} ${looksOf(view, child)} ${child.slice(-1)}`;

/** @param {number} turns */
export const ago = (turns) => ["this turn", "last turn"][turns] ?? `${turns} turns ago`;

/** How many more turns of its own a side has a bonus for. @param {number} lastTurn @param {number} turn */
export const turnsLeft = (lastTurn, turn) => Math.ceil((lastTurn - turn) / 2);

/** @param {string} id @param {number} lastTurn @param {number} turn */
export function describeBonus(id, lastTurn, turn) {
  const left = turnsLeft(lastTurn, turn);
  return `${bonusOf(id).name}, ${left ? `${count(left, "turn")} left` : "until this turn ends"}`;
}

/** Why a turn ended, if its player did not end it. @param {Picture} view @param {{side: Side, actor?: Actor}} ending */
export function describeEnding(view, { side, actor }) {
  if (actor === "clock") return `time ran out, so the clock ended ${whose(view, side)} turn.`;
  return actor ? `${whose(view, side)} turn was passed, as nothing could be done in it.` : "";
}

/** @param {Picture} view @param {Result} result */
export function describeResult(view, result) {
  const played = describePlayed(view, result);
  if (!view.annulled) return played;
  return { title: "Annulled", text: `${played.text} The staff annulled the match, so it counts for nobody.` };
}

/** @param {Picture} view @param {Result} result */
function describePlayed(view, { winner, reason }) {
  if (!winner) {
    if (reason === "abort") return { title: "Called off", text: "The match was called off, with no result." };
    const text = reason === "draw" ? "The players agreed to a draw." : "The last turn ended with no flag brought home.";
    return { title: "A draw", text };
  }
  /** @param {Side} side */
  const name = (side) => (side === view.you ? "You" : (view.players?.[side].name ?? capital(side)));
  /** @type {Record<string, string>} */
  const reasons = {
    flag: `${name(winner)} brought the flag home.`,
    resign: `${name(other(winner))} resigned.`,
    timeout: `${name(other(winner))} ran out of time.`,
  };
  return { title: winner === view.you ? "You win!" : `${name(winner)} wins`, text: reasons[reason] ?? "" };
}

/** @param {Hex} from @param {Hex} to */
const wayTo = (from, to) => `${count(distance(from, to), "hex", "hexes")} ${bearing(from, to)}`;

/** @param {Hex} at */
const address = (at) => `column ${columnOf(at) + 1}, row ${at[1] + 1}`;

/** Where a hex lies from one of your children: the nearest, unless one is named. @param {Picture} view @param {Hex} at @param {string | null} [from] */
function whereIs(view, at, from) {
  const [nearest] = view.children
    .flatMap(({ id, at: stands }) => (stands && (from ? id === from : sideOf(id) === view.you) ? [{ id, stands }] : []))
    .sort((a, b) => distance(a.stands, at) - distance(b.stands, at));
  if (!nearest || same(nearest.stands, at)) return `at ${address(at)}`;
  return `${wayTo(nearest.stands, at)} of ${nameOf(view, nearest.id)}`;
}

/** "caught until turn 9", "hiding in a bush", and so on. @param {Picture} view @param {Child} child */
export function conditionOf(view, child) {
  if (!child.at) return ["out until a double or Rescue"];
  const words = child.carrying ? ["carrying the flag"] : [];
  if (child.state === "caught") words.push(`caught until turn ${child.recovers_on}`);
  else if (letterAt(view.field.rows, child.at) === "B") words.push("hiding in a bush");
  return words;
}

/** Everything that the player knows of the field, for those who cannot see it. @param {Picture & {you: Side}} view @param {Scene} scene */
export function survey(view, scene) {
  const { you, field } = view;
  /** @type {Line[]} */
  const lines = [...teamOf(you), ...teamOf(other(you))].map((id) => {
    const [child, sighting, side] = [scene.children[id], scene.lastSeen[id], sideOf(id)];
    const at = child?.at ?? sighting?.at;
    const facts = child ? conditionOf(view, child) : [sighting ? `last seen ${ago(scene.turn - sighting.turn)}` : ""];
    if (at) facts.push(whereIs(view, at, side === you ? id : null));
    if (at && side === you) {
      const goal = child.carrying ? you : other(you);
      const flag = field.flags[goal];
      if (!same(at, flag)) facts.push(`${whose(view, goal)} camp is ${wayTo(at, flag)}`);
    }
    return {
      text: `${capital(nameOf(view, id))}: ${facts.join(", ") || "not in sight"}.`,
      hexes: at ? [at] : [],
      side,
    };
  });
  for (const side of SIDES) {
    const state = scene.stolen[side] ? "stolen" : `at home, ${whereIs(view, field.flags[side])}`;
    lines.push({ text: `${capital(whose(view, side))} flag: ${state}.`, hexes: [field.flags[side]], side });
    for (const { id, last_turn } of view.bonuses?.[side] ?? []) {
      const text = `${capital(whose(view, side))} bonus: ${describeBonus(id, last_turn, scene.turn)}.`;
      lines.push({ text, hexes: [], side });
    }
  }
  return lines;
}

/** @param {Picture} view @param {Scene} scene @param {Hex} at @param {string | null} from The chosen child. */
export function describeHex(view, scene, at, from) {
  const facts = [TERRAIN[letterAt(view.field.rows, at) ?? ""] ?? "Off the field"];
  for (const child of Object.values(scene.children)) {
    if (same(child.at, at)) facts.push(nameOf(view, child.id), ...conditionOf(view, child));
  }
  for (const { id, at: where, turn } of Object.values(scene.lastSeen)) {
    if (same(where, at)) facts.push(`${nameOf(view, id)} was seen here ${ago(scene.turn - turn)}`);
  }
  for (const side of SIDES) {
    const gap = distance(at, view.field.flags[side]);
    if (gap === 0 && !scene.stolen[side]) facts.push(`${whose(view, side)} flag`);
    else if (gap <= (view.zone_radius ?? -1)) facts.push(`in ${whose(view, side)} zone`);
  }
  if (view.sight && letterAt(view.sight, at) === "0") facts.push("out of sight");
  return `${[...facts, whereIs(view, at, from)].join(", ")}.`;
}
