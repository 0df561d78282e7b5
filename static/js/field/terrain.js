/** Paints what never changes in a match: meadow, forest edge, zones, camps, fences, bushes and trees. */

/** @import {Field, Hex, Picture, Side} from "../game/types.js" */

import { boundsOf, centre, distance, hexAt, hexesNear, hexesOf, letterAt, neighbours, outline } from "../game/hex.js";
import { svg } from "../shared/dom.js";
import { plantAll } from "./plants.js";
import { blob, planted, shape } from "./shapes.js";

const TREES = ["oak", "pine", "birch", "oak", "apple-tree", "pine"];
const BUSHES = ["bush", "berry-bush", "bush", "flower-bush"];

/** A number in [0, 1) that is always the same for a hex, so that the wood looks the same on every visit. @param {Hex} at */
function chance(at, salt = 0) {
  let bits = Math.imul(at[0] + 101, 374761393) ^ Math.imul(at[1] + 53, 668265263) ^ Math.imul(salt + 7, 1274126177);
  bits = Math.imul(bits ^ (bits >>> 13), 1103515245);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Somewhere near the middle of a hex. @param {Hex} at @param {number} salt @returns {[number, number]} */
function scatter(at, salt, spread = 30) {
  const middle = centre(at);
  return [
    Math.round(middle[0] + (chance(at, salt + 50) - 0.5) * spread),
    Math.round(middle[1] + (chance(at, salt + 100) - 0.5) * spread),
  ];
}

/** @param {Field} field */
function meadow(field) {
  const [all, grass] = [hexesOf(field.rows), hexesOf(field.rows, ".")];
  /** @param {string} name @param {number} share @param {number} salt @param {(x: number, y: number) => string} draw */
  const sprinkle = (name, share, salt, draw) => {
    const spots = grass.filter((at) => chance(at, salt) < share).map((at) => scatter(at, salt));
    return shape(name, spots.map(([x, y]) => draw(x, y)).join(""));
  };
  /** @param {Hex} at */
  const swell = (at) =>
    Math.sin(at[0] * 0.55 + at[1] * 0.1) + Math.sin(at[1] * 0.7 - at[0] * 0.2) + chance(at, 1) * 0.7;
  /** @param {Hex[]} hexes */
  const patches = (hexes) =>
    hexes.map((at) => blob(...scatter(at, 2), 46, 34 + Math.round(chance(at, 3) * 6))).join("");
  /** @param {string} row @param {number} r */
  const linesOfRow = (row, r) =>
    `M${centre(hexAt(0, r)).join(" ")}m26-15${"v30l-26 15-26-15m104-30".repeat(row.length)}`;
  const { x, y, width, height } = boundsOf(field, 30);
  return [
    svg("rect", { class: "meadow", x, y, width, height, rx: 40 }),
    shape("meadow-light", patches(all.filter((at) => swell(at) > 1.15))),
    shape("meadow-dark", patches(hexesOf(field.rows, "TB"))),
    shape("hex-lines", field.rows.map(linesOfRow).join("")),
    sprinkle("tufts", 0.3, 4, (x, y) => `M${x} ${y}l-3-5m6 5v-7m3 7 3-5`),
    sprinkle("daisies", 0.09, 5, (x, y) => `M${x} ${y}h0m7 4h0m-10 3h0`),
    sprinkle("buttercups", 0.06, 6, (x, y) => `M${x} ${y}h0m6-4h0m2 8h0`),
  ];
}

/** Rings of tree tops round the field, darker and darker until they are the page's background. @param {Field} field */
function forest({ rows }) {
  const [columns, height] = [rows[0].length, rows.length];
  const rings = [1, 2, 3].map(() => ({ crowns: "", lights: "" }));
  for (let row = -3; row < height + 3; row++) {
    for (let column = -3; column < columns + 3; column++) {
      const depth = Math.max(-row, -column, row - height + 1, column - columns + 1);
      if (depth < 1) continue;
      const at = hexAt(column, row);
      const [x, y] = scatter(at, 7, depth === 1 ? 7 : 16);
      const radius = Math.round((depth === 1 ? 27 : 35) + chance(at, 8) * 6);
      rings[depth - 1].crowns += blob(x, y, radius) + blob(x - 20, y + 9, 15) + blob(x + 21, y + 6, 15);
      rings[depth - 1].lights += blob(x - 6, y - 9, 14, 10) + blob(x + 7, y - 4, 10, 8);
    }
  }
  return rings.map(({ crowns, lights }, i) =>
    svg("g", { class: `forest forest-${i + 1}` }, shape("crowns", crowns), shape("lights", lights)),
  );
}

/** @param {Picture} picture @param {Side} side */
function camp({ field, zone_radius: radius, you }, side) {
  const home = field.flags[side];
  const [x, y] = centre(home);
  const zone = radius ? hexesNear(field.rows, home, radius) : [];
  const border = outline(zone);
  const barred = side === you ? zone.filter((at) => distance(at, home) > 1) : [];
  return svg(
    "g",
    { class: `side-${side}` },
    shape("zone", border),
    shape("zone-hatching", barred.map((at) => `M${centre(at).join(" ")}m-26 15 52-30`).join("")),
    shape("zone-ribbon", border),
    shape("zone-stripes", border),
    shape("clearing", blob(x, y, 74, 52) + blob(x - 26, y - 26, 52, 40) + blob(x + 30, y + 24, 46, 36)),
    shape("flag-stone", blob(x, y + 13, 11, 5)),
    shape("posts", field.posts[side].map((at) => blob(centre(at)[0], centre(at)[1] + 12, 8, 4.5)).join("")),
  );
}

/** Rails from the middle of a hex towards each fence beside it, so that runs join up. @param {Field} field @param {Hex} at */
function fence({ rows }, at) {
  const [x, y] = centre(at);
  const joins = neighbours(at).filter((near) => letterAt(rows, near) === "F");
  const arms = joins.map((near) => [(centre(near)[0] - x) / 2, (centre(near)[1] - y) / 2]);
  if (!arms.length) arms.push([22, 0]);
  if (arms.length === 1) arms.push([-arms[0][0] * 0.8, -arms[0][1] * 0.8]);
  const rails = arms.map(([dx, dy]) => `M${x} ${y - 4}l${dx} ${dy}M${x} ${y + 5}l${dx} ${dy}`).join("");
  // Seen at a slant, pickets would hide the rails unless they stood further apart.
  const pickets = [[0, 0], ...arms.map(([dx, dy]) => (dy ? [dx, dy] : [(dx * 2) / 3, 0]))]
    .sort((a, b) => a[1] - b[1])
    .map(([dx, dy]) => `M${(x + dx - 3).toFixed(1)} ${(y + dy + 12).toFixed(1)}v-21l3-4 3 4v21z`);
  const shadow = arms.map(([dx, dy]) => `M${x + 3} ${y + 13}l${dx} ${dy}`).join("");
  return { shadow, rails, pickets: pickets.join("") };
}

/** @param {Field} field */
function fences(field) {
  const runs = hexesOf(field.rows, "F").map((at) => fence(field, at));
  const rails = runs.map((run) => run.rails).join("");
  return [
    shape("fence-shadow", runs.map((run) => run.shadow).join("")),
    shape("rail-edges", rails),
    shape("rails", rails),
    shape("pickets", runs.map((run) => run.pickets).join("")),
  ];
}

/** @param {Field} field */
function plants({ rows }) {
  const spots = hexesOf(rows, "TB").map((at) => {
    const kinds = letterAt(rows, at) === "T" ? TREES : BUSHES;
    const [x, y] = scatter(at, 10, 7);
    return { kind: kinds[Math.floor(chance(at, 9) * kinds.length)], row: at[1], x, y };
  });
  return plantAll(spots);
}

/** The tent stands on the side away from the enemy, and clear of the flag, which flies to the right. @param {Field} field @param {Side} side */
function tent({ flags, rows }, side) {
  const home = flags[side];
  if (!letterAt(rows, home)) return [];
  const [dx, dy] = side === "red" ? [-46, -24] : [54, 22];
  return [
    planted("tent", home, { scale: 1.25, dx, dy, className: `side-${side}` }),
    planted("campfire", home, { scale: 0.9, dx: -32, dy: 36 }),
  ];
}

/** @param {Picture} picture @returns {SVGElement[]} */
export function paintTerrain(picture) {
  const { field } = picture;
  return [
    ...meadow(field),
    camp(picture, "red"),
    camp(picture, "blue"),
    ...forest(field),
    ...fences(field),
    ...tent(field, "red"),
    ...tent(field, "blue"),
    plants(field),
  ];
}
