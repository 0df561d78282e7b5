import assert from "node:assert/strict";
import { test } from "node:test";
import { ReconnectingSocket } from "../../../static/js/shared/socket.js";
import { fakeSockets } from "../support/browser.js";

function begin(t, random = 1) {
  const [sockets, heard] = [fakeSockets(t), []];
  t.mock.method(Math, "random", () => random);
  const socket = new ReconnectingSocket(() => "ws://wood.test/", {
    frame: ({ type }) => heard.push(type),
    opened: () => heard.push("opened"),
    lost: () => heard.push("lost"),
  });
  socket.start();
  /** Closes the newest socket, and returns the ms until the next is made. */
  function waitAfterClose() {
    const count = sockets.length;
    sockets.at(-1).close();
    let ms = 0;
    for (; sockets.length === count && ms < 60_000; ms += 100) t.mock.timers.tick(100);
    return ms;
  }
  return { socket, sockets, heard, waitAfterClose };
}

test("the wait doubles up to 5 seconds, and starts afresh only once a ping is answered", (t) => {
  const { sockets, waitAfterClose } = begin(t);
  assert.deepEqual(Array.from({ length: 6 }, waitAfterClose), [400, 800, 1600, 3200, 5000, 5000]);
  sockets.at(-1).open();
  assert.equal(waitAfterClose(), 5000);
  sockets.at(-1).open();
  sockets.at(-1).receive({ type: "pong" });
  assert.equal(waitAfterClose(), 400);
});

test("chance takes up to half off the wait", (t) => {
  assert.equal(begin(t, 0).waitAfterClose(), 200);
});

test("a socket that stops answering pings is closed, and its late frames are ignored", (t) => {
  const { sockets, heard } = begin(t);
  sockets[0].open();
  sockets[0].receive({ type: "pong" });
  t.mock.timers.tick(5000);
  assert.deepEqual(sockets[0].sent, [{ type: "ping" }, { type: "ping" }]);
  assert.deepEqual(heard, ["opened", "pong"]);
  t.mock.timers.tick(5000);
  sockets[0].receive({ type: "late" });
  assert.deepEqual(heard, ["opened", "pong", "lost"]);
  assert.equal(sockets[0].readyState, 3);
});

test("a socket that never opens sends nothing, and is given up after 10 seconds", (t) => {
  const { socket, heard } = begin(t);
  assert.equal(socket.send({ type: "action" }), false);
  t.mock.timers.tick(9999);
  assert.deepEqual(heard, []);
  t.mock.timers.tick(1);
  assert.deepEqual(heard, ["lost"]);
});

test("a visible page that comes back online connects at once, and only once", (t) => {
  const { sockets } = begin(t);
  sockets[0].close();
  document.hidden = true;
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 1);
  document.hidden = false;
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 2);
  document.dispatchEvent(new Event("visibilitychange"));
  t.mock.timers.tick(5000);
  assert.equal(sockets.length, 2);
});
