import assert from "node:assert/strict";
import { test } from "node:test";
import { sceneAfter, sceneOf } from "../../../static/js/game/scene.js";
import { storyOf, tell } from "../../../static/js/game/story.js";
import { describeHex, describeResult, span, survey } from "../../../static/js/game/words.js";
import { child, numbered, seen, start, step, thrown, viewOf } from "../support/game.js";
import { table } from "../support/sentences.js";

const told = (...events) => storyOf(viewOf(), numbered(start, ...events)).map(({ text }) => text);

test("a run is one entry, with its hexes counted", () => {
  assert.equal(told(thrown("red"), step("red1", [2, 1]))[1], "Mina ran 1 hex east.");
  assert.deepEqual(told(thrown("red"), step("red1", [2, 1]), step("red1", [3, 1])), [
    "You threw 4 and 3: 7 points.",
    "Mina ran 2 hexes east.",
  ]);
});

test("an enemy is told of as far as he was seen", () => {
  const [first, lost] = [seen("blue1", [3, 2]), { type: "lost", child: "blue1" }];
  assert.equal(told(thrown("blue"), first, lost)[1], "Blue’s Max was glimpsed in the open.");
  assert.equal(
    told(thrown("blue"), first, seen("blue1", [2, 2]), lost)[1],
    "Blue’s Max came into sight and ran west. Then he was out of sight.",
  );
});

test("a catch speaks of each child as a boy or a girl", () => {
  const event = { type: "catch", side: "blue", by: "blue1", child: "red1", recovers_on: 4 };
  assert.equal(tell(viewOf(), sceneAfter("red", []), event), "Blue’s Max caught Mina. She recovers on turn 4.");
});

test("each event makes whole sentences, whoever reads it and whichever child it is about", () => {
  const types = "throw seen lost halted catch retreat tag flag_home snatch bonus expired recovered returned end_turn";
  const facts = { dice: [2, 2], points: 5, by: "blue3", bonus: "rescue", recovers_on: 4, side: "blue", flag: "red" };
  const variants = [{ actor: "clock" }, { actor: "server", double: true, rapid_runner: true }];
  for (const type of types.split(" ")) {
    for (const you of ["red", "blue", null]) {
      for (const id of ["red1", "red2"]) {
        for (const variant of variants) {
          const text = tell(viewOf({ you }), sceneAfter(you, []), { type, child: id, ...facts, ...variant });
          assert.match(text, /^[A-Z].*[.!]$/);
          assert.doesNotMatch(text, /undefined|%/);
        }
      }
    }
  }
});

test("an ending names whoever brought it about", () => {
  const ending = (winner, reason) => Object.values(describeResult(viewOf(), { winner, reason }));
  assert.deepEqual(ending("red", "flag"), ["You win!", "You brought the flag home."]);
  assert.deepEqual(ending("red", "timeout"), ["You win!", "ben ran out of time."]);
  assert.deepEqual(ending("blue", "resign"), ["ben wins", "You resigned."]);
  for (const reason of Object.keys(table.no_winner)) assert.match(ending(null, reason)[1], /^The .*\.$/);
  assert.equal(describeResult(viewOf({ annulled: true }), { winner: "red", reason: "flag" }).title, "Annulled");
});

test("the field in words", () => {
  const caught = child("blue1", [3, 1], { state: "caught", recovers_on: 4 });
  const view = viewOf({ children: [child("red1", [1, 1]), caught] });
  const scene = sceneOf(view, sceneAfter("red", []));
  const lines = survey(view, scene).map(({ text }) => text);
  assert.equal(lines[0], "Mina: at column 2, row 2, Blue’s camp is 6 hexes south-east.");
  assert.deepEqual(lines.slice(3, 5), [
    "Blue’s Max: caught until turn 4, 2 hexes east of Mina.",
    "Blue’s Tom: not in sight.",
  ]);
  assert.equal(describeHex(view, scene, [2, 1], null), "Grass, 1 hex east of Mina.");
  assert.match(survey({ ...view, you: null }, scene)[0].text, /^Red’s Mina: at column 2, row 2\.$/);
});

test("a span takes the largest unit that fits exactly", () => {
  assert.deepEqual([30, 60, 7200, 86400].map(span), ["30\u00a0seconds", "1\u00a0minute", "2\u00a0hours", "1\u00a0day"]);
});

test("someone who watches a replay through one side's fog is never called you", () => {
  const watching = { ...viewOf(), onlooker: true };
  const events = [thrown("red"), step("red1", [2, 1]), { type: "seen", child: "blue1", at: [4, 1] }];
  const lines = storyOf(watching, numbered(start, ...events)).map(({ text }) => text);
  assert.deepEqual(lines.slice(1), ["Red’s Mina ran 1 hex east.", "Blue’s Max was spotted."]);
  assert.match(lines[0], /^Red threw/);
});
