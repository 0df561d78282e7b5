/** Shortcuts on any keyboard. */

/** @type {Record<string, string>} */
const BY_PLACE = { BracketLeft: "[", BracketRight: "]", Minus: "-", Equal: "+" };

/**
 * The shortcut that a press means: a small Latin letter, a digit, a sign, or a name such as "Enter".
 * A key that types something else, as Arabic's letters and the top row in France do, counts by its place.
 * @param {Pick<KeyboardEvent, "key" | "code" | "isComposing">} press
 */
export function shortcutOf({ key = "", code = "", isComposing }) {
  if (isComposing) return "";
  if (/^[a-z\d[\]+=-]$/i.test(key)) return key.toLowerCase().replace("=", "+");
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? BY_PLACE[code] ?? key;
}
