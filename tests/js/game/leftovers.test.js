import assert from "node:assert/strict";
import test from "node:test";

import { pointsWorthKeeping } from "../../../static/js/game/leftovers.js";

const grid = (letter) => Array.from({ length: 20 }, () => letter.repeat(20));

function viewWith({ points = 1, at = [8, 8], enemy = [15, 2], rows = grid("."), carrying = false } = {}) {
  return {
    you: "red",
    zone_radius: 2,
    stolen: { red: false, blue: carrying },
    field: { rows, flags: { red: [1, 2], blue: [8, 16] } },
    children: [
      { id: "red1", at, can_move: true, points_left: points, carrying },
      { id: "blue1", at: enemy },
    ],
    reach: { red1: { costs: grid("1") } },
  };
}

test("a last point that can only move a child is not worth a question", () => {
  assert.equal(pointsWorthKeeping(viewWith()), 0);
  assert.equal(pointsWorthKeeping(viewWith({ points: 2 })), 2);
  assert.equal(pointsWorthKeeping(viewWith({ rows: grid("B") })), 0);
});

test("one that would catch, snatch, win or hide is", () => {
  const rows = grid(".").with(9, "B".repeat(20));
  for (const use of [{ enemy: [9, 8] }, { at: [8, 15] }, { at: [4, 2], carrying: true }, { rows }]) {
    assert.equal(pointsWorthKeeping(viewWith(use)), 1, JSON.stringify(use));
  }
});
