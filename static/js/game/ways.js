/** Finds the cheapest ways within the reach that the server has handed over. It knows no rule, and has no DOM. */

/** @import {Hex, Reach, Way} from "./types.js" */
/** @typedef {{path: Hex[], cost: number, shares: boolean}} Walk */

import { keyOf, letterAt, neighbours } from "./hex.js";

/** @param {number[]} a @param {number[]} b */
const compare = (a, b) => a.map((value, i) => value - b[i]).find(Boolean) ?? 0;

/**
 * The way to each hex from `origin`. Ties fall as in engine/reach.py, so that the server's preview draws the same.
 * @param {Reach} reach @param {Hex} origin @param {number} spent The points that the walk to `origin` took.
 * @returns {Map<string, Way>}
 */
export function waysFrom({ costs, ends, points, shared_points }, origin, spent) {
  const [ways, deadEnds] = [new Map(), new Set(ends.map(keyOf))];
  /** For each cost, the steps that arrive with it: how far they have strayed, where from, and where to. @type {number[][][]} */
  const steps = Array.from({ length: points + 1 }, () => []);
  steps[spent].push([0, ...origin, ...origin]);
  steps.forEach((arriving, cost) => {
    for (const [stray, fromQ, fromR, q, r] of arriving.sort(compare)) {
      /** @type {Hex} */
      const at = [q, r];
      if (ways.has(keyOf(at))) continue;
      ways.set(keyOf(at), { at, cost, from: [fromQ, fromR], shares: cost <= shared_points });
      for (const to of deadEnds.has(keyOf(at)) ? [] : neighbours(at)) {
        const [entry, dq, dr] = [Number(letterAt(costs, to)), to[0] - origin[0], to[1] - origin[1]];
        if (entry && !ways.has(keyOf(to)))
          steps[cost + entry]?.push([stray + dq * dq + dq * dr + dr * dr, q, r, ...to]);
      }
    }
  });
  ways.delete(keyOf(origin));
  return ways;
}

/** A walk, carried on to one of the ways that lead on from its end. @param {Walk} walk @param {Map<string, Way>} ways @param {Hex} at */
export function extend(walk, ways, at) {
  const last = ways.get(keyOf(at));
  if (!last) return null;
  const onward = [];
  for (let way = ways.get(keyOf(at)); way; way = ways.get(keyOf(way.from))) onward.unshift(way.at);
  return { path: [...walk.path, ...onward], cost: last.cost, shares: last.shares };
}

/**
 * The walk through the waypoints as far as it is possible, how many of them it passed, and the ways on from there.
 * @param {Reach} reach @param {Hex} start @param {Hex[]} via
 */
export function walkThrough(reach, start, via) {
  /** @type {Walk} */
  let walk = { path: [], cost: 0, shares: true };
  let [ways, passed] = [waysFrom(reach, start, 0), 0];
  for (const at of via) {
    const longer = keyOf(at) === keyOf(walk.path.at(-1) ?? start) ? walk : extend(walk, ways, at);
    if (!longer) break;
    [walk, ways, passed] = [longer, waysFrom(reach, at, longer.cost), passed + 1];
  }
  return { walk, ways, passed };
}
