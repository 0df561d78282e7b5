import assert from "node:assert/strict";
import { test } from "node:test";
import { hexesToLookAt, lookFragment } from "../../../static/js/game/look.js";

const ROWS = ["...", "...", "..."];

test("a fragment gives back its hexes, but for those off the field", () => {
  const hexes = [
    [1, 0],
    [-1, 2],
  ];
  assert.deepEqual(hexesToLookAt(lookFragment([...hexes, [9, 9]]), ROWS), hexes);
});

test("any other fragment names no hex", () => {
  for (const fragment of [lookFragment([]), "#1,0", "#look=", "#look=a,b"])
    assert.deepEqual(hexesToLookAt(fragment, ROWS), []);
});
