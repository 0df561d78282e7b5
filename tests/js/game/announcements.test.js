import assert from "node:assert/strict";
import { test } from "node:test";
import { announcementsFor } from "../../../static/js/game/announcements.js";
import { ended, viewOf } from "../support/game.js";
import "../support/sentences.js";

test("the turn limit is announced for the last 20 turns", () => {
  const said = [180, 181, 199, 200].map((turn) => announcementsFor(viewOf({ turn }), []).join());
  assert.deepEqual(said, [
    "",
    "The match is a draw after 19 more turns.",
    "The match is a draw after 1 more turn.",
    "This is the last turn. Without a win, the match is a draw.",
  ]);
});

test("a turn of yours that the clock ended is announced until your next one is over", () => {
  const events = [{ ...ended("red", "clock"), turn: 1 }];
  assert.deepEqual(announcementsFor(viewOf({ turn: 3 }), events), ["Time ran out, so the clock ended your turn."]);
  assert.deepEqual(announcementsFor(viewOf({ turn: 4 }), events), []);
});

test("given time lasts for its turn, and a declined draw until there is a new offer", () => {
  const remarks = [
    { type: "time_given", side: "blue", turn: 1, seconds: 86400 },
    { type: "draw_declined", side: "red", turn: 1 },
  ];
  assert.deepEqual(announcementsFor(viewOf({ remarks }), []), [
    "ben gave you 1\u00a0day more.",
    "You declined the draw.",
  ]);
  assert.deepEqual(announcementsFor(viewOf({ remarks, turn: 2, draw_offer: "blue" }), []), []);
});
