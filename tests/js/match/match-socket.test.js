import assert from "node:assert/strict";
import { test } from "node:test";
import { MatchSocket } from "../../../static/js/match/match-socket.js";
import { fakeSockets } from "../support/browser.js";
import { settled } from "../support/game.js";

function connected(t) {
  const [sockets, socket] = [fakeSockets(t), new MatchSocket(() => "ws://wood.test/")];
  const asked = [];
  socket.onChat = async () => asked.push("chat");
  socket.onGap = async () => asked.push("all");
  socket.start();
  sockets[0].open();
  return { socket, sockets, wire: sockets[0], asked };
}

function change(numbers, aside = 0) {
  const version = numbers.at(-1) ?? 0;
  return { type: "change", view: { version }, events: numbers.map((n) => ({ n })), aids: { version }, aside };
}

test("each question gets its own answer, or null once the socket has dropped", async (t) => {
  const { socket, wire } = connected(t);
  const [first, second, third] = [4, 5, 6].map((version) => socket.ask("action", { version }));
  assert.deepEqual(wire.sent[1], { type: "action", id: 1, version: 4 });
  wire.receive({ type: "error", id: 2, code: "stale", message: "Too late." });
  wire.receive({ ...change([5]), type: "done", id: 1 });
  wire.close();
  await assert.rejects(second, { code: "stale", message: "Too late." });
  assert.deepEqual([(await first).view, await third, await socket.ask("plan", {})], [{ version: 5 }, null, null]);
});

test("events and aids come from the frames, and only a gap has them fetched", async (t) => {
  const { socket, wire, asked } = connected(t);
  for (const numbers of [[3, 4], [5]]) wire.receive(change(numbers));
  assert.deepEqual(socket.eventsAfter(3), [{ n: 4 }, { n: 5 }]);
  assert.deepEqual([await socket.aidsOf(5), await socket.aidsOf(6), asked], [{ version: 5 }, null, []]);
  wire.receive(change([8]));
  assert.equal(socket.eventsAfter(5), null);
});

test("aids that may be older than a pin which has just been saved are not used", async (t) => {
  const { socket, wire } = connected(t);
  wire.receive(change([1]));
  socket.marksChanged();
  assert.equal(await socket.aidsOf(1), null);
  wire.receive(change([2]));
  assert.equal(await socket.aidsOf(2), null);
});

test("a frame with new details has only the chat fetched, and one after a lost connection has all", async (t) => {
  const { sockets, wire, asked } = connected(t);
  for (const aside of [1, 1]) wire.receive(change([], aside));
  wire.close();
  t.mock.timers.tick(400);
  sockets[1].open();
  sockets[1].receive(change([], 1));
  assert.deepEqual(asked, ["chat", "all"]);
});

test("a pong has the details fetched until a fetch succeeds, and again when their count changes", async (t) => {
  const { socket, wire } = connected(t);
  const [fetches, versions] = [[], []];
  let tries = 0;
  socket.onGap = async () => ++tries > 1;
  socket.onVersion = (version) => versions.push(version);
  for (const [version, aside] of [3, 3, 3, 4].entries()) {
    wire.receive({ type: "pong", version, aside });
    await settled();
    fetches.push(tries);
  }
  assert.deepEqual(fetches, [1, 2, 2, 3]);
  assert.deepEqual(versions, [0, 1, 2, 3]);
});
