import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../../../static/js/game/game.js";

const EVENTS = [1, 2, 3, 4, 5].map((n) => ({ n }));
const inPagesOfTwo = async (after) => EVENTS.slice(after, after + 2);

test("events are fetched page by page, up to the view and no further", async () => {
  const game = new Game({ events: inPagesOfTwo }, { version: 1 }, EVENTS);
  await game.accept({ version: 4 });
  assert.deepEqual(game.events, EVENTS.slice(0, 4));
});

test("an older view never replaces a newer one", async () => {
  const game = new Game({ events: inPagesOfTwo }, { version: 1 }, EVENTS);
  const changes = [];
  game.addEventListener("change", () => changes.push(game.view.version));
  await Promise.all([game.accept({ version: 5 }), game.accept({ version: 2 })]);
  assert.deepEqual(changes, [5]);
});

test("a push about the player's own action causes no fetch", async (t) => {
  const transport = { events: inPagesOfTwo, act: async () => ({ version: 3 }), view: t.mock.fn() };
  const game = new Game(transport, { version: 1 }, EVENTS);
  await Promise.all([game.act({ type: "end_turn" }, 1), game.refresh(3)]);
  assert.deepEqual([game.view.version, transport.view.mock.callCount()], [3, 0]);
});

test("missing events are an error that changes nothing and blocks nothing", async () => {
  const game = new Game({ events: inPagesOfTwo }, { version: 1 }, EVENTS);
  await assert.rejects(game.accept({ version: 9 }), /stop at 5, before version 9/);
  assert.equal(game.events.length, 1);
  await game.accept({ version: 2 });
  assert.equal(game.view.version, 2);
});
