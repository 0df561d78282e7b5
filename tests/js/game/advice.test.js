import assert from "node:assert/strict";
import { test } from "node:test";
import { adviceFor } from "../../../static/js/game/advice.js";
import { child, viewOf } from "../support/game.js";
import "../support/sentences.js";

const advice = (view, planner = {}) => adviceFor(viewOf(view), { via: [], ...planner }).join(" | ");
const SUNLIGHT = "The sunlight shows the view from there.";

test("with no child chosen, it names the most urgent goal", () => {
  assert.equal(advice({}), "Your turn: pick a child. | Snatch Blue’s flag and bring it home.");
  assert.match(advice({ you: "blue", to_move: "blue" }), /Snatch Red’s flag/);
  assert.match(advice({ stolen: { red: false, blue: true } }), /Bring the flag into your own zone\.$/);
  assert.match(advice({ stolen: { red: true, blue: true } }), /find the thief\.$/);
  const children = [viewOf().children[0], child("blue3", [3, 1], { carrying: true })];
  assert.match(advice({ stolen: { red: true, blue: true }, children }), /step on the thief to tag him\.$/);
  assert.equal(advice({ children: [] }), "No child can move any more. | Buy a bonus, or end your turn.");
});

test("it says whom the player waits for, and nothing once the match is over", () => {
  const away = { to_move: "blue", clock: { paused: true } };
  assert.equal(advice(away), "Waiting for ben. | They are on vacation, so their clock stands still.");
  assert.equal(advice({ result: { winner: "red" } }), " | ");
});

test("a chosen child's points are counted in the right number", () => {
  const children = [child("red2", [0, 2], { points_left: 1 })];
  assert.match(advice({}, { child: "red1" }), /^Mina has 7 points\. /);
  assert.match(advice({ children }, { child: "red2" }), /^Leo has 1 point\. /);
});

test("a planned move gives its cost, its target and whether a second child can follow", () => {
  const plan = { child: "red1", draft: { cost: 2, shares: true }, end: [3, 1] };
  assert.equal(advice({}, plan), `Not sent yet: 2 of 7 points to catch Blue’s Max. | ${SUNLIGHT}`);
  const children = [viewOf().children[0], child("blue3", [3, 1], { carrying: true })];
  assert.match(advice({ children }, plan), /points to tag Blue’s Sara\./);
  assert.equal(
    advice({}, { ...plan, draft: { cost: 5 }, end: [4, 4] }),
    `Not sent yet: 5 of 7 points. | No second child. ${SUNLIGHT}`,
  );
  assert.match(advice({}, { ...plan, via: [[3, 1]] }), /^Waypoint set: 2 of 7 points so far\./);
  assert.equal(
    advice({}, { ...plan, draft: { cost: 2, resumed: true } }),
    "Mina stopped: an enemy came into sight. | Confirm to go on (2 of 7 points), or pick anew.",
  );
});

test("a walk's danger names the exact odds, and whether an unseen enemy might come", () => {
  const danger = (throws, seen, unseen) => {
    const draft = { cost: 2, shares: true, danger: { odds: { throws, out_of: 36 }, seen, unseen } };
    return advice({}, { child: "red1", draft, end: [4, 4] }).split(" | ")[1];
  };
  assert.equal(danger(21, ["blue1"], []), "Blue’s Max gets there with 21 of 36 throws (58%).");
  assert.match(danger(1, ["blue1", "blue2"], ["blue3"]), /^Enemies get .*\(3%\)\. So might an unseen one\.$/);
  assert.equal(danger(0, [], ["blue3"]), "Only an unseen enemy might get there.");
  assert.equal(danger(0, [], []), "No enemy can get there next turn.");
});
