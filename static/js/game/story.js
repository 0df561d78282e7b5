/** Tells a player's events as a short log. It has no DOM. */

/** @import {Scene} from "./scene.js" */
/** @import {GameEvent, Hex, Picture} from "./types.js" */
/** @import {Line} from "./words.js" */
/** @typedef {Line & {n: number, turn: number, opensTurn: boolean}} Entry `n` is the last event that it tells of. */
/** @typedef {{child: string, from: Hex | null, hexes: Hex[], lost: boolean, entry: Entry}} Run */

import { bearing, letterAt, neighbours, same } from "./hex.js";
import { advance, other, sceneAfter, sideOf } from "./scene.js";
import { bonusOf, capital, count, describeEnding, describeResult, nameOf, who, whose } from "./words.js";

const LANDMARKS = { F: "the fence", T: "the trees", B: "the bushes" };

/** @param {Picture} view @param {Hex[]} hexes */
function landmark({ field }, hexes) {
  const near = hexes.flatMap(neighbours).map((at) => letterAt(field.rows, at));
  return Object.entries(LANDMARKS).find(([letter]) => near.includes(letter))?.[1];
}

/** @param {Picture} view @param {Run} run */
function tellRun(view, { child, from, hexes, lost }) {
  const [name, start, end] = [capital(nameOf(view, child)), from ?? hexes[0], hexes[hexes.length - 1]];
  const ground = hexes.map((at) => letterAt(view.field.rows, at));
  const beside = landmark(view, hexes);
  if (!from && hexes.length === 1) {
    return `${name} ${lost ? "was glimpsed" : "came into sight"} ${beside ? `by ${beside}` : "in the open"}.`;
  }
  const watched = view.you && sideOf(child) !== view.you;
  const words = [name, from ? "ran" : "came into sight, ran"];
  if (!watched) words.push(count(hexes.length, "hex", "hexes"));
  words.push(same(start, end) ? "there and back" : bearing(start, end));
  if (ground.includes("F")) words.push("over the fence");
  else if (watched && beside) words.push(`past ${beside}`);
  if (lost) words.push("and out of sight");
  else if (ground.at(-1) === "B") words.push("into a bush");
  else if (!from) words.push("and stopped");
  return `${words.join(" ")}.`;
}

/** One event in words, if it needs any. @param {Picture} view @param {Scene} scene Before it. @param {GameEvent} event */
export function tell(view, scene, event) {
  const name = (/** @type {string} */ child) => nameOf(view, child);
  switch (event.type) {
    case "throw": {
      const double = event.double ? " A double earns a command point." : "";
      const points = `${count(event.points, "point")}${event.rapid_runner ? " with Rapid Runner" : ""}`;
      return `${who(view, event.side)} threw ${event.dice.join(" and ")}: ${points}.${double}`;
    }
    case "seen":
      return scene.children[event.child]?.at ? "" : `you spotted ${name(event.child)}.`;
    case "lost":
      return scene.mover === view.you
        ? `you lost sight of ${name(event.child)}.`
        : `${name(event.child)} slipped out of sight.`;
    case "halted":
      return `${name(event.child)} stopped, because an enemy came into sight.`;
    case "catch":
      return `${name(event.by)} caught ${name(event.child)}, who recovers on turn ${event.recovers_on}.`;
    case "retreat":
      if (event.actor) return `time ran out, so the clock chose the retreat of ${name(event.child)}.`;
      return `${name(event.child)} ${event.blocked ? "bumped into a hidden enemy, and went back" : "retreated"}.`;
    case "tag":
      return `${name(event.by)} tagged ${name(event.child)}, who is out until a double or Rescue.`;
    case "flag_home":
      return `${whose(view, event.flag)} flag is back at home.`;
    case "snatch":
      return `${event.child ? name(event.child) : "somebody"} snatched ${whose(view, other(event.side))} flag!`;
    case "bonus":
      return `${who(view, event.side)} bought ${bonusOf(event.bonus).name}.`;
    case "expired":
      return `${whose(view, event.side)} ${bonusOf(event.bonus).name} ran out.`;
    case "recovered":
      return `${name(event.child)} is free again.`;
    case "returned":
      return `${name(event.child)} came back.`;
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
  return ("child" in event && scene.children[event.child]?.at) || null;
}

/** A whole run becomes one entry. @param {Picture} view @param {GameEvent[]} events @returns {Entry[]} */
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
      if (text) entries.push({ ...entry, text: event.type === "over" ? text : capital(text) });
      if (event.type !== "seen" && event.type !== "lost") run = undefined;
    }
    scene = advance(scene, event);
  }
  return entries;
}
