import assert from "node:assert/strict";
import { test } from "node:test";
import { clockFace, clockFaces, describeDeadline, timeLeft } from "../../../static/js/game/clock.js";
import { viewOf } from "../support/game.js";

const clock = { seconds: 120, deadline: "2030-03-01T14:05:00Z" };
const before = (seconds) => Date.parse(clock.deadline) - 1000 * seconds;

test("the time left shows its two largest units", () => {
  const shown = [0, 65, 3599, 3600, 86399, 86400, 190800].map(timeLeft);
  assert.deepEqual(shown, [
    "0:00",
    "1:05",
    "59:59",
    "1\u00a0h 0\u00a0min",
    "23\u00a0h 59\u00a0min",
    "1\u00a0d 0\u00a0h",
    "2\u00a0d 5\u00a0h",
  ]);
});

test("the clock is urgent in the last fifth of your own turn, and stops at zero", () => {
  assert.deepEqual(clockFace(viewOf({ clock }), before(23.5)), { text: "0:24", urgent: false });
  assert.deepEqual(clockFace(viewOf({ clock }), before(23)), { text: "0:23", urgent: true });
  assert.deepEqual(clockFace(viewOf({ clock, to_move: "blue" }), before(-9)), { text: "0:00", urgent: false });
  assert.equal(clockFace(viewOf({ clock, result: {} }), before(9)).text, "");
});

test("a vacation and a match with no clock are named", () => {
  const away = viewOf({ to_move: "blue", clock: { ...clock, paused: true } });
  assert.equal(clockFace(away, 0).text, "on vacation");
  assert.equal(describeDeadline(away), "ben’s clock is stopped for a vacation.");
  assert.equal(describeDeadline(viewOf({ clock: { seconds: null } })), "This match has no clock.");
});

test("the deadline is written in the page's language and the device's time zone", () => {
  process.env.TZ = "Europe/Berlin";
  globalThis.document = { documentElement: { lang: "en-gb" }, getElementById: () => null };
  assert.match(describeDeadline(viewOf({ clock })), /^Your turn must end by Fri,? 1 Mar, 15:05 CET\.$/);
});

test("with banks, yours is on the left and your opponent's on the right, and only one runs", () => {
  const clock = { seconds: 600, deadline: new Date(90_000).toISOString(), banks: { red: 100, blue: 615 } };
  const faces = (you, result = null) => clockFaces({ clock, to_move: "red", you, result }, 0).map(({ text }) => text);
  assert.deepEqual(faces("red"), ["1:30", "10:15"]);
  assert.deepEqual(faces("blue"), ["10:15", "1:30"]);
  assert.deepEqual(faces("red", { winner: "red" }), ["", ""]);
});
