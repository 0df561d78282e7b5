/**
 * Hex geometry, in the units of the art: a hex is 52 wide, and rows are 45 apart.
 * What runs for every hex as a board opens reads `at[0]`, because destructuring is slow in code that is still cold.
 */

/** @import {Field, Hex} from "./types.js" */

export const HEX_WIDTH = 52;
export const ROW_HEIGHT = 45;

/** Clockwise from the east. @type {Hex[]} */
// biome-ignore format: a table
export const DIRECTIONS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
/** The edge towards `DIRECTIONS[i]` runs from corner `i` to corner `i + 1`. */
// biome-ignore format: a table
const CORNERS = [[26, -15], [26, 15], [0, 30], [-26, 15], [-26, -15], [0, -30]];
const COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/** @param {Hex} at */
export const keyOf = (at) => `${at[0]},${at[1]}`;

/** A key that is quicker than `keyOf`, for a hex or a point. Those of two add up to that of their sum. @param {Hex} at */
const numberOf = (at) => at[0] * 8192 + at[1];

/** @param {Hex | null | undefined} a @param {Hex | null | undefined} b */
export const same = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

/** @param {Hex} at */
export const columnOf = (at) => at[0] + Math.floor(at[1] / 2);

/** @param {number} column @param {number} row @returns {Hex} */
export const hexAt = (column, row) => [column - Math.floor(row / 2), row];

/** @param {Hex} at @returns {Hex[]} */
export const neighbours = (at) => DIRECTIONS.map((way) => [at[0] + way[0], at[1] + way[1]]);

/** @param {Hex} a @param {Hex} b */
export function distance(a, b) {
  const [dq, dr] = [a[0] - b[0], a[1] - b[1]];
  return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
}

/** @param {Hex} at @returns {[number, number]} */
export const centre = (at) => [HEX_WIDTH * (at[0] + at[1] / 2), ROW_HEIGHT * at[1]];

/** @param {Hex} at @param {number} i @returns {Hex} */
const cornerOf = (at, i) => [centre(at)[0] + CORNERS[i][0], centre(at)[1] + CORNERS[i][1]];

/** The hex under a point. @param {number} x @param {number} y @returns {Hex} */
export function nearestHex(x, y) {
  const row = Math.round(y / ROW_HEIGHT);
  /** @type {Hex} */
  const guess = [Math.round(x / HEX_WIDTH - row / 2), row];
  /** @param {Hex} at */
  const gap = (at) => Math.hypot(centre(at)[0] - x, centre(at)[1] - y);
  return neighbours(guess).reduce((best, at) => (gap(at) < gap(best) ? at : best), guess);
}

/** @param {Hex} from @param {Hex} to */
export function bearing(from, to) {
  const [[x1, y1], [x2, y2]] = [centre(from), centre(to)];
  return COMPASS[(Math.round(Math.atan2(y2 - y1, x2 - x1) / (Math.PI / 4)) + 8) % 8];
}

/** The letter for a hex in `field.rows` or `sight`. @param {string[]} rows @param {Hex} at @returns {string | undefined} */
export const letterAt = (rows, at) => rows[at[1]]?.[columnOf(at)];

/** Those of the field that are within so many steps of a hex. @param {string[]} rows @param {Hex} middle */
export function hexesNear(rows, middle, steps = 0) {
  const offsets = Array.from({ length: 2 * steps + 1 }, (_, i) => i - steps);
  const square = offsets.flatMap((dr) => offsets.map((dq) => /** @type {Hex} */ ([middle[0] + dq, middle[1] + dr])));
  return square.filter((at) => letterAt(rows, at) && distance(at, middle) <= steps);
}

/** The hexes that have one of these letters, or all, row by row. @param {string[]} rows @param {string} [letters] */
export function hexesOf(rows, letters) {
  /** @type {Hex[]} */
  const found = [];
  rows.forEach((row, r) => {
    for (let column = 0; column < row.length; column++) {
      if (!letters || letters.includes(row[column])) found.push(hexAt(column, r));
    }
  });
  return found;
}

/** The box round a field, with a margin for the forest. @param {Field} field @param {number} margin */
export function boundsOf({ rows }, margin) {
  return {
    x: -HEX_WIDTH / 2 - margin,
    y: -30 - margin,
    width: HEX_WIDTH * (rows[0].length + 0.5) + 2 * margin,
    height: ROW_HEIGHT * (rows.length - 1) + 60 + 2 * margin,
  };
}

/** SVG path data for the rounded border of a set of hexes, holes and all. @param {Hex[]} hexes */
export function outline(hexes) {
  const inside = new Set(hexes.map(numberOf));
  /** At most one border edge leaves any corner. @type {Map<number, [Hex, Hex]>} */
  const edges = new Map();
  for (const at of hexes) {
    for (let i = 0; i < 6; i++) {
      if (inside.has(numberOf(at) + numberOf(DIRECTIONS[i]))) continue;
      const [from, to] = [cornerOf(at, i), cornerOf(at, (i + 1) % 6)];
      edges.set(numberOf(from), [from, to]);
    }
  }
  /** @param {[Hex, Hex]} edge */
  const middle = ([a, b]) => `${(a[0] + b[0]) / 2} ${(a[1] + b[1]) / 2}`;
  let path = "";
  for (const first of edges.values()) {
    path += `M${middle(first)}`;
    for (let edge = edges.get(numberOf(first[1])); edge; edge = edges.get(numberOf(edge[1]))) {
      path += `Q${edge[0][0]} ${edge[0][1]} ${middle(edge)}`;
      edges.delete(numberOf(edge[0]));
    }
    path += "Z";
  }
  return path;
}

/** SVG path data for a line through the middles of hexes. @param {Hex[]} hexes */
export const lineThrough = (hexes) => hexes.map((at, i) => `${i ? "L" : "M"}${centre(at).join(" ")}`).join("");
