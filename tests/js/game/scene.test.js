import assert from "node:assert/strict";
import { test } from "node:test";
import { actedUpTo, advance, lastEnemyTurn, sceneAfter, sceneOf } from "../../../static/js/game/scene.js";
import { child, ended, numbered, seen, start, step, thrown, viewOf } from "../support/game.js";

const RUN_PAST = numbered(
  start,
  thrown("red"),
  step("red1", [2, 1]),
  ended("red"),
  thrown("blue"),
  seen("blue1", [4, 1]),
  seen("blue1", [4, 2]),
  { type: "lost", child: "blue1" },
  ended("blue"),
  thrown("red"),
);
const numbers = (events) => events.map(({ n }) => n);

test("an enemy who ran past leaves a trail and a last-seen marker", () => {
  const { children, lastSeen, trails } = sceneAfter("red", RUN_PAST);
  assert.deepEqual(children, { red1: child("red1", [2, 1]) });
  assert.deepEqual(lastSeen, { blue1: { id: "blue1", at: [4, 2], turn: 2, carrying: false } });
  assert.deepEqual(
    trails.map((trail) => [trail.child, trail.hexes.join(" ")]),
    [["blue1", "4,1 4,2"]],
  );
});

test("the marker goes when the view has the child in sight", () => {
  assert.deepEqual(sceneOf(viewOf(), sceneAfter("red", RUN_PAST)).lastSeen, {});
});

test("a thief snatches, is tagged and comes back unseen, and no earlier scene changes", () => {
  const events = numbered(seen("blue1", [0, 0]), { type: "snatch", side: "blue", child: "blue1" });
  const carrying = sceneAfter("red", events);
  const tagged = advance(carrying, { type: "tag", child: "blue1", turn: 2 });
  assert.deepEqual(tagged.children.blue1, child("blue1", null, { state: "out" }));
  assert.equal(advance(tagged, { type: "flag_home", flag: "red", turn: 2 }).stolen.red, false);
  assert.deepEqual(advance(tagged, { type: "returned", child: "blue1", at: null, turn: 3 }).children, {});
  assert.deepEqual([carrying.stolen.red, carrying.children.blue1.carrying], [true, true]);
});

test("a turn that the server ended does not count as the player having looked", () => {
  const events = [...RUN_PAST, { ...ended("red", "server"), n: 11, turn: 3 }];
  assert.equal(actedUpTo("red", events), 4);
  assert.equal(actedUpTo("red", [...RUN_PAST, { ...ended("red"), n: 11, turn: 3 }]), 11);
});

test("the enemy's last turn reaches back over a turn of yours that was passed", () => {
  assert.deepEqual(numbers(lastEnemyTurn("red", RUN_PAST)), [5, 6, 7, 8, 9]);
  assert.deepEqual(lastEnemyTurn("red", RUN_PAST.slice(0, 5)), []);
  const passed = numbered(...RUN_PAST, ended("red", "server"), thrown("blue"), ended("blue"), thrown("red"));
  assert.deepEqual(numbers(lastEnemyTurn("red", passed)), [5, 6, 7, 8, 9, 10, 11, 12, 13]);
});
