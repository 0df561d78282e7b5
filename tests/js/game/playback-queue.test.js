import assert from "node:assert/strict";
import { test } from "node:test";
import { PlaybackQueue } from "../../../static/js/game/playback-queue.js";
import { ended, numbered, seen, settled, start, thrown, viewOf } from "../support/game.js";

const EVENTS = numbered(
  start,
  thrown("red"),
  ended("red"),
  thrown("blue"),
  seen("blue1", [4, 1]),
  ended("blue"),
  thrown("red"),
);

/** Each playback lasts until it is skipped. */
function begin(version, watched) {
  const [game, log] = [{}, []];
  const reach = (n) => Object.assign(game, { view: viewOf({ version: n }), events: EVENTS.slice(0, n) });
  const display = {
    hidden: false,
    isHidden: () => display.hidden,
    play(_, events, signal) {
      log.push(`play ${events.map(({ n }) => n)}`);
      return new Promise((resolve) => signal.addEventListener("abort", resolve));
    },
    settle: (events, _, isNew) => log.push(`${isNew ? "new" : "same"} ${events.length}`),
  };
  const queue = new PlaybackQueue(reach(version), watched, display);
  const skip = () => {
    queue.skip();
    return settled();
  };
  return { queue, log, reach, display, skip };
}

test("opening plays what follows the last look or the player's last action, whichever is later", () => {
  for (const [watched, expected] of [
    [0, "play 4,5,6,7"],
    [5, "play 6,7"],
    [99, "new 7"],
  ]) {
    const { queue, log } = begin(7, watched);
    queue.catchUp();
    assert.deepEqual(log, [expected]);
  }
});

test("what arrives during a playback is played after it, once", async () => {
  const { queue, log, reach, skip } = begin(5, 0);
  queue.catchUp();
  reach(7);
  queue.catchUp();
  await skip();
  assert.equal(queue.view.version, 5);
  await skip();
  assert.deepEqual(log, ["play 4,5", "new 5", "play 6,7", "new 7"]);
  assert.equal(queue.playing, false);
});

test("a hidden tab plays nothing until it is looked at", () => {
  const { queue, log, display } = begin(7, 0);
  display.hidden = true;
  queue.catchUp();
  assert.deepEqual(log, []);
  display.hidden = false;
  queue.catchUp();
  assert.deepEqual(log, ["play 4,5,6,7"]);
});

test("watching again plays the enemy's turn, and does not count as a new position", async () => {
  const { queue, log, skip } = begin(7, 7);
  await queue.catchUp();
  queue.watchAgain();
  await skip();
  assert.deepEqual(log, ["new 7", "play 4,5,6", "same 7", "same 7"]);
});
