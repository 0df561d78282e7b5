/** Recomputes the commitment and every throw from the seed. It reads the very text that the page shows. */

import { count } from "../game/words.js";
import { html, part } from "../shared/dom.js";
import { hmacSha256, sha256 } from "./sha256.js";

const FAIR_BYTES = 252;

/** @param {string} name @param {ParentNode} root */
const shown = (name, root = document) => (part(root, name).textContent ?? "").trim();

/** @param {number[]} seed @param {string} nonces @param {number} turn @param {boolean} lucky */
function throwOf(seed, nonces, turn, lucky) {
  const faces = [];
  for (let block = 0; faces.length < 2; block++) {
    const bytes = hmacSha256(seed, [...new TextEncoder().encode(`${nonces}:${turn}:${block}`)]);
    const fair = bytes.filter((byte) => byte < FAIR_BYTES).map((byte) => (byte % 6) + 1);
    faces.push(...fair.filter((face) => !(lucky && face === 1)));
  }
  return `${faces[0]} and ${faces[1]}`;
}

function check() {
  const seed = (shown("seed").match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));
  const nonces = `${shown("red-nonce")}:${shown("blue-nonce")}`;
  const rows = [...part(document, "throws").querySelectorAll("tr")];
  const faults = [];

  const commitment = sha256(seed)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  if (commitment !== shown("commitment")) faults.push(`The seed does not fit the commitment: it gives ${commitment}.`);
  if (rows.length !== Number(shown("turns"))) {
    faults.push(
      `The log has ${count(rows.length, "throw")}, but the match has ${count(Number(shown("turns")), "turn")}.`,
    );
  }
  for (const row of rows) {
    const [turn, logged] = [Number(shown("turn", row)), shown("faces", row)];
    const due = throwOf(seed, nonces, turn, row.querySelector('[data-part="lucky"]') !== null);
    row.className = due === logged ? "fits" : "wrong";
    part(row, "verdict").textContent = due === logged ? "✓ Fits" : `✗ Should be ${due}`;
    if (due !== logged) faults.push(`Turn ${turn} shows ${logged}, but the seed gives ${due}.`);
  }

  const outcome = part(document, "outcome");
  outcome.className = `notice ${faults.length ? "error" : "success"}`;
  if (faults.length) {
    const list = html("ul", {}, ...faults.map((fault) => html("li", {}, fault)));
    outcome.replaceChildren(html("b", {}, "✗ These dice do not check out."), list);
  } else {
    const throws = rows.length === 1 ? "the one throw" : `all ${rows.length} throws`;
    const detail = ` The seed fits the commitment, and your browser got ${throws} from it.`;
    outcome.replaceChildren(html("b", {}, "✓ These dice check out."), detail);
  }
}

part(document, "check").addEventListener("click", check);
