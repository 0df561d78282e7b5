import assert from "node:assert/strict";
import { test } from "node:test";
import { MatchSocket } from "../../../static/js/match/match-socket.js";
import { fakeSockets } from "../support/browser.js";
import { settled } from "../support/game.js";

function connected(t) {
  const [sockets, socket] = [fakeSockets(t), new MatchSocket("ws://wood.test/")];
  socket.start();
  sockets[0].open();
  return [socket, sockets[0]];
}

test("each action gets its own answer, or null once the socket has dropped", async (t) => {
  const [socket, wire] = connected(t);
  const [first, second, third] = [4, 5, 6].map((version) => socket.act(version, { type: "end_turn" }));
  assert.deepEqual(wire.sent[1], {
    type: "action",
    id: 1,
    version: 4,
    action: { type: "end_turn" },
    end_if_idle: true,
  });
  wire.receive({ type: "error", id: 2, code: "stale", message: "Too late." });
  wire.receive({ type: "done", id: 1, view: { version: 5 } });
  wire.close();
  await assert.rejects(second, { code: "stale", message: "Too late." });
  assert.deepEqual(await Promise.all([first, third, socket.act(7, {})]), [{ version: 5 }, null, null]);
});

test("a pong has the details fetched until a fetch succeeds, and again when their count changes", async (t) => {
  const [socket, wire] = connected(t);
  const [fetches, versions] = [[], []];
  let tries = 0;
  socket.onDetails = async () => ++tries > 1;
  socket.onVersion = (version) => versions.push(version);
  for (const [version, aside] of [3, 3, 3, 4].entries()) {
    wire.receive({ type: "pong", version, aside });
    await settled();
    fetches.push(tries);
  }
  assert.deepEqual(fetches, [1, 2, 2, 3]);
  assert.deepEqual(versions, [0, 1, 2, 3]);
});
