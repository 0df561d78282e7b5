/** Whether the points that a turn has left are worth a question. It has no DOM. */

/** @import {Child, View} from "./types.js" */

import { distance, letterAt, neighbours, same } from "./hex.js";
import { other, sideOf } from "./scene.js";

/** Whether one step would catch, tag, snatch, win or hide. @param {View} view @param {Child} child */
function hasUseForAStep({ you, field, children, stolen, reach, zone_radius }, { id, at, carrying }) {
  const own = reach?.[id];
  if (!at || !own || !("costs" in own)) return false;
  const isHiding = letterAt(field.rows, at) === "B";
  return neighbours(at).some(
    (to) =>
      letterAt(own.costs, to) === "1" &&
      (children.some((enemy) => sideOf(enemy.id) !== you && same(enemy.at, to)) ||
        (!stolen[other(you)] && same(to, field.flags[other(you)])) ||
        (carrying && distance(to, field.flags[you]) <= zone_radius) ||
        (!isHiding && letterAt(field.rows, to) === "B")),
  );
}

/** The most that a child can still spend, or 0 if that is one point and would do nothing but move him. @param {View} view */
export function pointsWorthKeeping(view) {
  const ready = view.children.filter(({ can_move }) => can_move);
  const most = Math.max(0, ...ready.map(({ points_left }) => points_left ?? 0));
  return most === 1 && !ready.some((child) => hasUseForAStep(view, child)) ? 0 : most;
}
