/** Folds a player's events into what he knows at one moment. It has no DOM, and never changes a scene once made. */

/** @import {Child, GameEvent, Hex, Picture, Side} from "./types.js" */

import { same } from "./hex.js";

/**
 * @typedef {{id: string, at: Hex, turn: number, carrying: boolean}} Sighting
 * @typedef {{child: string, turn: number, hexes: Hex[]}} Trail
 *
 * @typedef {object} Scene
 * @property {Side | null} you
 * @property {number} turn
 * @property {Side | null} mover
 * @property {Record<string, Child>} children Those in sight, and those who are out.
 * @property {Record<string, Sighting>} lastSeen Enemies who went out of sight.
 * @property {Record<Side, boolean>} stolen
 * @property {Trail[]} trails Where children were seen to run, in this turn and the last.
 */

/** @type {Side[]} */
export const SIDES = ["red", "blue"];

/** @param {string} child @returns {Side} */
export const sideOf = (child) => (child.startsWith("red") ? "red" : "blue");

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "red" ? "blue" : "red");

/** @param {Side} side */
export const teamOf = (side) => [1, 2, 3].map((number) => `${side}${number}`);

/** The scene after these events, from the start of a match. @param {Side | null} you @param {GameEvent[]} events */
export function sceneAfter(you, events) {
  const stolen = { red: false, blue: false };
  return events.reduce(advance, { you, turn: 1, mover: null, children: {}, lastSeen: {}, stolen, trails: [] });
}

/** The present from a view, with the trails and markers of `memories`. @param {Picture} view @returns {Scene} */
export function sceneOf(view, memories = sceneAfter(view.you, [])) {
  const children = Object.fromEntries(view.children.map((child) => [child.id, child]));
  const lastSeen = Object.fromEntries(Object.entries(memories.lastSeen).filter(([id]) => !(id in children)));
  const [turn, stolen] = [view.turn ?? memories.turn, view.stolen ?? memories.stolen];
  return { ...memories, you: view.you, turn, stolen, children, lastSeen };
}

/** @param {Scene} before @param {GameEvent} event @returns {Scene} */
export function advance(before, event) {
  const scene = { ...before, turn: event.turn, children: { ...before.children }, lastSeen: { ...before.lastSeen } };
  /** @param {string} id @param {Partial<Child>} change */
  const update = (id, change) => {
    const known = scene.children[id] ?? { id, at: null, state: "free", carrying: false };
    scene.children[id] = { ...known, ...change };
    delete scene.lastSeen[id];
  };
  switch (event.type) {
    case "start":
      for (const { id, at } of event.children) update(id, { at });
      break;
    case "throw":
      scene.mover = event.side;
      scene.trails = scene.trails.filter((trail) => trail.turn >= event.turn - 1);
      break;
    case "step":
    case "retreat":
    case "seen":
      scene.trails = extendTrails(before, event.child, event.at);
      update(event.child, event.type === "seen" ? { at: event.at, carrying: event.carrying } : { at: event.at });
      break;
    case "lost": {
      const { at, carrying } = scene.children[event.child] ?? {};
      if (!at || !scene.you) break;
      scene.lastSeen[event.child] = { id: event.child, at, turn: event.turn, carrying: !!carrying };
      delete scene.children[event.child];
      break;
    }
    case "catch":
      update(event.child, { at: event.at, state: "caught", recovers_on: event.recovers_on });
      break;
    case "tag":
      update(event.child, { at: null, state: "out", carrying: false });
      break;
    case "snatch":
      scene.stolen = { ...scene.stolen, [other(event.side)]: true };
      if (event.child) update(event.child, { carrying: true });
      break;
    case "handed":
      if (event.by) update(event.by, { carrying: false });
      if (event.child) update(event.child, { carrying: true });
      break;
    case "revealed":
      if (event.side !== scene.you) break;
      scene.lastSeen[event.child] = { id: event.child, at: event.at, turn: event.turn, carrying: true };
      break;
    case "flag_home":
      scene.stolen = { ...scene.stolen, [event.flag]: false };
      break;
    case "recovered":
      update(event.child, { state: "free", recovers_on: undefined });
      break;
    case "returned":
      if (event.at) update(event.child, { at: event.at, state: "free" });
      else if (scene.children[event.child]?.state === "out") delete scene.children[event.child];
      break;
  }
  return scene;
}

/** @param {Scene} scene @param {string} child @param {Hex} to @returns {Trail[]} */
function extendTrails({ trails, children, turn, mover }, child, to) {
  const from = children[child]?.at;
  if (sideOf(child) !== mover || same(from, to)) return trails;
  const last = trails.findLast((trail) => trail.child === child && trail.turn === turn);
  if (last && same(last.hexes.at(-1), from)) {
    return trails.map((trail) => (trail === last ? { ...last, hexes: [...last.hexes, to] } : trail));
  }
  return [...trails, { child, turn, hexes: from ? [from, to] : [to] }];
}

/** How many events a player must have looked at, because he acted after them. @param {Side} you @param {GameEvent[]} events */
export function actedUpTo(you, events) {
  const own = events.findLast(
    (event) =>
      !("actor" in event && event.actor) &&
      (["start", "step", "retreat", "halted"].includes(event.type) ||
        ((event.type === "bonus" || event.type === "end_turn") && event.side === you)),
  );
  return own?.n ?? 0;
}

/**
 * The events of the enemy's last turn, or of this one once it has shown something. If your turn before it was passed,
 * they begin with the enemy's turn before that.
 * @param {Side} you @param {GameEvent[]} events
 */
export function lastEnemyTurn(you, events) {
  const thrown = events.findLast(
    (event, i) => event.type === "throw" && event.side !== you && events[i + 1]?.turn === event.turn,
  );
  if (!thrown) return [];
  const acted = actedUpTo(you, events.slice(0, thrown.n));
  const first = events.find((event) => event.n > acted && event.type === "throw" && event.side !== you) ?? thrown;
  return events.filter((event) => event.n >= first.n && event.turn <= thrown.turn);
}
