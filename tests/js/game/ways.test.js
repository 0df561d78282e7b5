import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { walkThrough } from "../../../static/js/game/ways.js";

/** In simulated matches, each child's reach, and the engine's plan through two hexes of it. */
const PROGRAM = `
import json, random
from games.engine import view_for
from games.engine.reach import reach
from games.engine.wire import plan_to_json, reach_to_json
from tests.support.random_play import lively_match
cases, chance = [], random.Random(1)
for state, _ in (position for seed in range(3) for position in lively_match(seed)):
    view = view_for(state, state.to_move or "red")
    child = chance.choice(view.team)
    if hexes := list(reach(view, child.id)):
        via = chance.choices(hexes, k=chance.randrange(3))
        cases.append([reach_to_json(view)[child.id], child.at, via, plan_to_json(view, child.id, via)])
print(json.dumps(cases))
`;
const options = { cwd: new URL("../../..", import.meta.url), encoding: "utf8", maxBuffer: 2 ** 26 };

test("the board draws the very walk that the engine plans, and the same ways on from it", () => {
  const cases = JSON.parse(execFileSync(".venv/bin/python", ["-c", PROGRAM], options));
  const inOrder = (ways) => [...ways].sort((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1]);
  for (const [reach, start, via, { path, cost, shares, refusal, reach: onward }] of cases) {
    const { walk, ways, passed } = walkThrough(reach, start, via);
    assert.deepEqual([walk.path, walk.cost, passed < via.length], [path, cost, !!refusal]);
    assert.ok(!path.length || walk.shares === shares);
    assert.deepEqual(inOrder(ways.values()), inOrder(onward));
  }
  assert.ok(cases.length > 100 && cases.some(([{ ends }]) => ends.length) && cases.some((one) => one[3].refusal));
});
