import assert from "node:assert/strict";
import { test } from "node:test";
import { shortcutOf } from "../../../static/js/shared/keys.js";

const PRESSES = {
  "an English letter": ["E", "KeyE", "e"],
  "a French W, which has moved": ["w", "KeyZ", "w"],
  "the French top row without Shift": ["é", "Digit2", "2"],
  "the French minus": ["-", "Digit6", "-"],
  "a German bracket by AltGr": ["[", "Digit8", "["],
  "the German key where English has a bracket": ["ü", "BracketLeft", "["],
  "a Spanish dead key there": ["Dead", "BracketLeft", "["],
  "an Arabic letter": ["ث", "KeyE", "e"],
  "an Arabic digit": ["١", "Digit1", "1"],
  "an input method that hides the key": ["Process", "KeyC", "c"],
  "a key with a name": ["Enter", "NumpadEnter", "Enter"],
};

for (const [name, [key, code, meant]] of Object.entries(PRESSES)) {
  test(name, () => assert.equal(shortcutOf({ key, code, isComposing: false }), meant));
}

test("nothing is a shortcut while a word is being composed", () => {
  assert.equal(shortcutOf({ key: "Enter", code: "Enter", isComposing: true }), "");
});
