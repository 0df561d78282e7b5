/** Where a table points its camera. */

/** @import {Camera} from "../field/camera.js" */
/** @import {Hex, View} from "../game/types.js" */

import { READABLE_ZOOM } from "../field/camera.js";
import { centre } from "../game/hex.js";
import { sideOf } from "../game/scene.js";

/** The whole field if it can be read at that size, or else the player's own children. @param {Camera} camera @param {View} view */
export function frameTeam(camera, view) {
  camera.fit();
  if (camera.zoom >= 0.72) return;
  const team = view.children.flatMap(({ id, at }) => (at && sideOf(id) === view.you ? [at] : []));
  if (!team.length) team.push(view.field.flags[view.you]);
  camera.frameHexes(team, { least: READABLE_ZOOM, most: camera.width < 600 ? 0.66 : 0.9, margin: 60 });
  if (!team.some((at) => camera.shows(at))) camera.frameHexes([team[0]], { most: camera.zoom });
}

/** After following the enemy, the camera comes back to a child who can move. @param {Camera} camera @param {View} view */
export function returnToTeam(camera, view) {
  const ready = view.children.flatMap(({ at, can_move }) => (at && can_move ? [at] : []));
  if (!ready.length || ready.some((at) => camera.shows(at))) return;
  const gap = (/** @type {Hex} */ at) => Math.hypot(centre(at)[0] - camera.x, centre(at)[1] - camera.y);
  camera.centreOn(ready.sort((a, b) => gap(a) - gap(b))[0]);
}
