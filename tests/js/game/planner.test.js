import assert from "node:assert/strict";
import { test } from "node:test";
import { Planner } from "../../../static/js/game/planner.js";
import { ApiError, requests } from "../../../static/js/shared/api-error.js";
import { settled, viewOf } from "../support/game.js";

const [HOME, NEAR, FAR, TREE] = [1, 2, 3, 4].map((q) => [q, 1]);
const REACH = [
  { at: NEAR, from: HOME, cost: 1, shares: true },
  { at: FAR, from: NEAR, cost: 4, shares: false },
];

/** A server whose plans go straight through their waypoints. */
async function plan(_, via) {
  const refusal = via.includes(TREE) ? { message: "A tree is in the way." } : null;
  return { path: via, cost: via.length, refusal, reach: via.length ? [] : REACH };
}

async function withChild(transport = { plan }) {
  const planner = new Planner(transport, viewOf());
  await planner.choose(HOME);
  return planner;
}

test("a way is read from the server's reach", async () => {
  const planner = await withChild();
  assert.deepEqual([planner.child, planner.action, planner.wayTo(TREE)], ["red1", null, null]);
  assert.deepEqual(planner.wayTo(FAR), { path: [NEAR, FAR], cost: 4, shares: false });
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
  await planner.reset(viewOf(), { child: "red2", rest: [FAR] });
  assert.deepEqual([planner.child, planner.end, planner.draft.resumed], ["red2", FAR, true]);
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
