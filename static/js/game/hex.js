/** Hex geometry, in the units of the art: a hex is 52 wide, and rows are 45 apart. */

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

/** @param {Hex | null | undefined} a @param {Hex | null | undefined} b */
export const same = (a, b) => !!a && !!b && a[0] === b[0] && a[1] === b[1];

/** @param {Hex} at */
export const columnOf = ([q, r]) => q + Math.floor(r / 2);

/** @param {number} column @param {number} row @returns {Hex} */
export const hexAt = (column, row) => [column - Math.floor(row / 2), row];

/** @param {Hex} at @returns {Hex[]} */
export const neighbours = ([q, r]) => DIRECTIONS.map(([dq, dr]) => [q + dq, r + dr]);

/** @param {Hex} a @param {Hex} b */
export function distance(a, b) {
  const [dq, dr] = [a[0] - b[0], a[1] - b[1]];
  return Math.max(Math.abs(dq), Math.abs(dr), Math.abs(dq + dr));
}

/** @param {Hex} at @returns {[number, number]} */
export const centre = ([q, r]) => [HEX_WIDTH * (q + r / 2), ROW_HEIGHT * r];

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
  const inside = new Set(hexes.map(keyOf));
  /** At most one border edge leaves any corner. @type {Map<string, [Hex, Hex]>} */
  const edges = new Map();
  for (const at of hexes) {
    const [x, y] = centre(at);
    /** @param {number} i @returns {Hex} */
    const corner = (i) => [x + CORNERS[i % 6][0], y + CORNERS[i % 6][1]];
    neighbours(at).forEach((near, i) => {
      if (!inside.has(keyOf(near))) edges.set(keyOf(corner(i)), [corner(i), corner(i + 1)]);
    });
  }
  /** @param {[Hex, Hex]} edge */
  const middle = ([a, b]) => `${(a[0] + b[0]) / 2} ${(a[1] + b[1]) / 2}`;
  let path = "";
  for (const first of edges.values()) {
    path += `M${middle(first)}`;
    for (let edge = edges.get(keyOf(first[1])); edge; edge = edges.get(keyOf(edge[1]))) {
      path += `Q${edge[0][0]} ${edge[0][1]} ${middle(edge)}`;
      edges.delete(keyOf(edge[0]));
    }
    path += "Z";
  }
  return path;
}

/** SVG path data for a line through the middles of hexes. @param {Hex[]} hexes */
export const lineThrough = (hexes) => hexes.map((at, i) => `${i ? "L" : "M"}${centre(at).join(" ")}`).join("");
