import assert from "node:assert/strict";
import { test } from "node:test";
import {
  centre,
  columnOf,
  distance,
  hexAt,
  hexesOf,
  letterAt,
  nearestHex,
  neighbours,
  outline,
  same,
} from "../../../static/js/game/hex.js";

const ROWS = [".B.", "..T", "F.."];

test("columns and rows name the same hexes as the API's coordinates", () => {
  assert.deepEqual(hexAt(0, 2), [-1, 2]);
  assert.equal(columnOf([3, 9]), 7);
  assert.equal(letterAt(ROWS, [-1, 2]), "F");
  assert.equal(letterAt(ROWS, [2, 2]), undefined);
  assert.equal(hexesOf(ROWS, "BTF").join(" "), "1,0 2,1 -1,2");
  assert.equal(same(null, null), false);
});

test("distance counts steps", () => {
  assert.deepEqual(
    neighbours([2, 2]).map((at) => distance(at, [2, 2])),
    [1, 1, 1, 1, 1, 1],
  );
  assert.equal(distance([0, 0], [3, -3]), 3);
  assert.equal(distance([0, 0], [3, 3]), 6);
});

test("a point near any edge or corner of a hex belongs to that hex", () => {
  const [x, y] = centre([3, 5]);
  assert.deepEqual([x, y], [286, 225]);
  for (const dx of [-25, 25]) for (const dy of [-14, 0, 14]) assert.deepEqual(nearestHex(x + dx, y + dy), [3, 5]);
  for (const dy of [-28, 28]) assert.deepEqual(nearestHex(x, y + dy), [3, 5]);
  assert.deepEqual(nearestHex(x + 27, y), [4, 5]);
});

test("an outline has a loop for each island and hole, and a curve for each outer edge", () => {
  const shapeOf = (hexes) => [/Z/g, /Q/g].map((mark) => outline(hexes).match(mark).length);
  assert.deepEqual(shapeOf([hexAt(0, 0)]), [1, 6]);
  assert.deepEqual(shapeOf([hexAt(0, 0), hexAt(1, 0)]), [1, 10]);
  assert.deepEqual(shapeOf([hexAt(0, 0), hexAt(3, 0)]), [2, 12]);
  assert.deepEqual(shapeOf(neighbours([0, 0])), [2, 24]);
  assert.equal(outline([]), "");
});
