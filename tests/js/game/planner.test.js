import assert from "node:assert/strict";
import { test } from "node:test";
import { Planner } from "../../../static/js/game/planner.js";
import { ApiError, requests } from "../../../static/js/shared/api-error.js";
import { child, settled, viewOf } from "../support/game.js";

const [HOME, NEAR, FAR, TREE] = [1, 2, 3, 4].map((q) => [q, 1]);
const costs = ["000000", "011200", "000000"];
const view = viewOf({
  children: [child("red1", HOME, { can_move: true }), child("red2", [0, 2])],
  reach: { red1: { costs, ends: [], points: 4, shared_points: 2 }, red2: { refusal: { message: "She is caught." } } },
});

/** A server whose plans go straight through their waypoints. */
async function plan(_, via, to) {
  if (to === TREE) return { path: [], refusal: { message: "A tree is in the way." } };
  const path = to ? [...via, FAR] : via;
  return { path, cost: path.length, sight: [], rest: to ? [to] : [] };
}

async function withChild(transport = { plan }) {
  const planner = new Planner(transport, view);
  await planner.choose(HOME);
  return planner;
}

test("a child, a hex and a waypoint are each answered at once, by a server that never answers", () => {
  const planner = new Planner({ plan: () => new Promise(() => {}) }, view);
  planner.choose([0, 2]);
  assert.deepEqual([planner.child, planner.refusal], [null, "She is caught."]);
  planner.choose(HOME);
  assert.deepEqual([planner.child, planner.action, planner.wayTo(TREE)], ["red1", null, null]);
  planner.choose(NEAR);
  assert.deepEqual(planner.draft, { path: [NEAR], cost: 1, shares: true });
  planner.pin();
  planner.choose(FAR);
  assert.deepEqual([planner.via, planner.draft], [[NEAR], { path: [NEAR, FAR], cost: 3, shares: false }]);
});

test("Back takes back the end, then the waypoint, then the child", async () => {
  const planner = await withChild();
  await planner.choose(NEAR);
  planner.pin();
  await planner.choose(FAR);
  assert.deepEqual(planner.action, { type: "move", child: "red1", path: [NEAR, FAR], halt: true });
  for (const expected of [
    ["red1", NEAR],
    ["red1", null],
    [null, null],
  ]) {
    planner.back();
    await settled();
    assert.deepEqual([planner.child, planner.end], expected);
  }
});

test("a hex out of reach becomes the goal, and Back drops it but keeps the waypoint", async () => {
  const [planner, beyond] = [await withChild(), [5, 1]];
  await planner.choose(NEAR);
  planner.pin();
  await planner.choose(beyond);
  assert.deepEqual(planner.goal, { child: "red1", to: beyond, via: [NEAR] });
  assert.deepEqual([planner.action.path, planner.runsOn, planner.canPin], [[NEAR, FAR], true, false]);
  planner.back();
  await settled();
  assert.deepEqual([planner.goal, planner.end, planner.runsOn], [null, NEAR, false]);
});

test("a slow answer to an earlier choice is dropped", async () => {
  const transport = { plan };
  const [planner, held] = [await withChild(transport), []];
  transport.plan = (id, via) => new Promise((resolve) => held.push(() => resolve(plan(id, via))));
  for (const at of [NEAR, FAR]) {
    planner.choose(at);
    await settled();
  }
  for (const answer of held.reverse()) {
    answer();
    await settled();
  }
  assert.deepEqual([held.length, planner.end], [2, FAR]);
});

test("a refusal by the rules stays, and one for an outage goes when the site answers again", async () => {
  const transport = { plan };
  const planner = await withChild(transport);
  await planner.choose(TREE);
  requests.dispatchEvent(new Event("answered"));
  assert.deepEqual([planner.refusal, planner.action], ["A tree is in the way.", null]);
  transport.plan = () => Promise.reject(new ApiError({ code: "offline", message: "No answer." }));
  await planner.choose(NEAR);
  assert.equal(planner.refusal, "No answer.");
  requests.dispatchEvent(new Event("answered"));
  assert.equal(planner.refusal, "");
});

test("a halted walk offers its rest", async () => {
  const planner = new Planner({ plan }, viewOf());
  await planner.reset(view, { child: "red1", rest: [FAR] });
  assert.deepEqual([planner.child, planner.end, planner.draft.resumed], ["red1", FAR, true]);
});

test("a hint is planned step for step, even there and back", async () => {
  const planner = new Planner({ plan }, view);
  await planner.follow("red1", [NEAR, FAR, NEAR]);
  assert.deepEqual([planner.action.path, planner.draft.resumed], [[NEAR, FAR, NEAR], false]);
});

test("a retreat takes only a marked hex, and needs no plan", async () => {
  const planner = new Planner({}, viewOf());
  await planner.reset(viewOf({ retreat: { child: "red1", options: [NEAR] } }));
  await planner.choose(FAR);
  assert.deepEqual(
    [planner.action, planner.refusal],
    [null, "A catcher retreats one step, to one of the marked hexes."],
  );
  await planner.choose(NEAR);
  assert.deepEqual([planner.action, planner.refusal], [{ type: "retreat", to: NEAR }, ""]);
});
