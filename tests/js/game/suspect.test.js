import assert from "node:assert/strict";
import test from "node:test";

import { unseenThief } from "../../../static/js/game/suspect.js";

const view = { you: "red", field: { flags: { red: [1, 2], blue: [9, 9] } } };
const robbed = { stolen: { red: true }, children: {}, lastSeen: {} };

test("the middle of where he may be is pointed at, however large that is", () => {
  const enemies = {
    blue1: { may_carry: true, anywhere: true, hexes: ["11111"] },
    blue2: { may_carry: false, hexes: ["0000000001"] },
  };
  const { hexes, at } = unseenThief(view, robbed, { enemies });
  assert.deepEqual([hexes.length, at], [5, [2, 0]]);
});

test("without the aids, it is where he was last known to be", () => {
  assert.deepEqual(unseenThief(view, robbed, null).at, [1, 2]);
  const lastSeen = { blue1: { at: [4, 4], carrying: true } };
  assert.deepEqual(unseenThief(view, { ...robbed, lastSeen }, null).at, [4, 4]);
});

test("nothing is, while he is in sight or the flag is at home", () => {
  const children = { blue1: { id: "blue1", at: [4, 4], carrying: true } };
  assert.equal(unseenThief(view, { ...robbed, children }, null), null);
  assert.equal(unseenThief(view, { ...robbed, stolen: {} }, null), null);
});
