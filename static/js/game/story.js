/** Tells a player's events as a short log. It has no DOM. */

/** @import {Scene} from "./scene.js" */
/** @import {GameEvent, Hex, Picture} from "./types.js" */
/** @import {Line} from "./words.js" */
/** @typedef {Line & {n: number, turn: number, opensTurn: boolean}} Entry `n` is the last event that it tells of. */
/** @typedef {{child: string, from: Hex | null, hexes: Hex[], lost: boolean, entry: Entry}} Run */

import { bearing, letterAt, neighbours, same } from "./hex.js";
import { advance, other, sceneAfter, sideOf } from "./scene.js";
import { say } from "./sentences.js";
import { bonusOf, describeEnding, describeResult, looksOf, nameOf, offersRescue, partyOf, titleOf } from "./words.js";

const LANDMARKS = { F: "fence", T: "trees", B: "bushes" };

/** @param {Picture} view @param {Hex[]} hexes */
function landmark({ field }, hexes) {
  const near = hexes.flatMap(neighbours).map((at) => letterAt(field.rows, at));
  return Object.entries(LANDMARKS).find(([letter]) => near.includes(letter))?.[1];
}

/**
 * A sentence about a child, in the form for a boy or for a girl.
 * @param {Picture} view @param {string} child @param {string} path @param {Record<string, string | number>} [values]
 */
const about = (view, child, path, values) =>
  say(`${path}.${looksOf(view, child)}`, { child: titleOf(view, child), target: nameOf(view, child), ...values });

/** Up to three sentences: which way the child ran, past what, and how it ended. @param {Picture} view @param {Run} run */
function tellRun(view, { child, from, hexes, lost }) {
  const [start, end] = [from ?? hexes[0], hexes[hexes.length - 1]];
  const ground = hexes.map((at) => letterAt(view.field.rows, at));
  const beside = landmark(view, hexes);
  if (!from && hexes.length === 1) {
    return about(view, child, lost ? "seen.glimpsed" : "seen.appeared", { place: say(`place.${beside ?? "open"}`) });
  }
  const watched = view.you && sideOf(child) !== view.you;
  const parts = [from ? (watched ? "watched" : "counted") : "appeared"];
  if (ground.includes("F")) parts.push("over_fence");
  else if (watched && beside) parts.push(`past.${beside}`);
  if (lost) parts.push("vanished");
  else if (ground.at(-1) === "B") parts.push("hid");
  else if (!from) parts.push("stopped");
  const direction = say(`direction.${same(start, end) ? "there_and_back" : bearing(start, end)}`);
  return parts.map((part) => about(view, child, `step.${part}`, { direction, count: hexes.length })).join(" ");
}

/** One event in words, if it needs any. @param {Picture} view @param {Scene} scene Before it. @param {GameEvent} event */
export function tell(view, scene, event) {
  switch (event.type) {
    case "throw": {
      const [first, second] = event.dice;
      const extra = event.points - first - second;
      // Under the classic rules, only Rapid Runner adds a point.
      const isRapid = extra && !view.bonus_words;
      const path = `throw.${isRapid ? "extra_point" : "plain"}.${partyOf(view, event.side)}`;
      const sentences = [say(path, { first, second, count: event.points })];
      if (extra && !isRapid) sentences.push(say("throw.extras", { count: extra }));
      if (event.double) sentences.push(say("throw.double"));
      return sentences.join(" ");
    }
    case "seen":
      if (scene.children[event.child]?.at) return "";
      return about(view, event.child, view.onlooker ? "seen.standing" : "seen.by_you");
    case "lost":
      return about(view, event.child, scene.mover === view.you && !view.onlooker ? "lost.by_you" : "lost.slipped");
    case "catch":
    case "tag": {
      const names = { by: titleOf(view, event.by), target: nameOf(view, event.child) };
      const deed = about(view, event.by, `${event.type}.deed`, names);
      const until = event.type === "catch" ? { turn: event.recovers_on } : undefined;
      const fate = until || offersRescue(view) ? "fate" : "fate_without_rescue";
      return `${deed} ${about(view, event.child, `${event.type}.${fate}`, until)}`;
    }
    case "handed": {
      const { by, child } = event;
      if (by && child) return about(view, by, "handed.both", { by: titleOf(view, by), target: nameOf(view, child) });
      return about(view, by ?? child ?? "", by ? "handed.gave" : "handed.took");
    }
    case "retreat":
      if (event.actor) return about(view, event.child, "retreat.by_clock");
      return about(view, event.child, event.blocked ? "retreat.blocked" : "retreat.chosen");
    case "flag_home":
      return say(`flag_home.${partyOf(view, event.flag)}`);
    case "snatch": {
      const owner = partyOf(view, other(event.side));
      return event.child ? about(view, event.child, `snatch.${owner}`) : say(`snatch.unseen.${owner}`);
    }
    case "bonus":
    case "expired":
      return say(`${event.type}.${partyOf(view, event.side)}`, { bonus: bonusOf(view, event.bonus).name });
    case "halted":
    case "recovered":
    case "returned":
    case "revealed":
      return about(view, event.child, event.type);
    case "end_turn":
      return describeEnding(view, event);
    case "over":
      return describeResult(view, event).text;
    default:
      return "";
  }
}

/** Where an event happened, as far as the player knows. @param {Picture} view @param {Scene} scene Before it. @param {GameEvent} event */
export function placeOf({ field }, scene, event) {
  if (event.type === "snatch") return field.flags[other(event.side)];
  if (event.type === "flag_home") return field.flags[event.flag];
  if ("at" in event) return event.at;
  const child = event.type === "handed" ? (event.child ?? event.by) : "child" in event && event.child;
  return (child && scene.children[child]?.at) || null;
}

/** Log entries, with one for each whole run. @param {Picture} view @param {GameEvent[]} events @returns {Entry[]} */
export function storyOf(view, events, scene = sceneAfter(view.you, [])) {
  /** @type {Entry[]} */
  const entries = [];
  /** @type {Run | undefined} */
  let run;

  for (const event of events) {
    const [place, { n, turn }] = [placeOf(view, scene, event), event];
    const child = "child" in event ? event.child : null;
    const side = "side" in event ? event.side : child ? sideOf(child) : undefined;
    const entry = { n, turn, side, text: "", hexes: place ? [place] : [], opensTurn: event.type === "throw" };
    const runs = (event.type === "step" || event.type === "seen") && side === scene.mover;
    if (runs && !same(scene.children[event.child]?.at, event.at)) {
      if (run?.child !== event.child || run.lost) {
        run = { child: event.child, from: scene.children[event.child]?.at ?? null, hexes: [], lost: false, entry };
        entries.push(entry);
      }
      run.hexes.push(event.at);
      Object.assign(run.entry, { n, text: tellRun(view, run), hexes: run.from ? [run.from, ...run.hexes] : run.hexes });
    } else if (event.type === "lost" && run?.child === event.child) {
      run.lost = true;
      Object.assign(run.entry, { n, text: tellRun(view, run) });
    } else {
      const text = tell(view, scene, event);
      if (text) entries.push({ ...entry, text });
      if (event.type !== "seen" && event.type !== "lost") run = undefined;
    }
    scene = advance(scene, event);
  }
  return entries;
}
