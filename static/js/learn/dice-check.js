/** Recomputes the commitment and every throw from the seed. It reads the very text that the page shows. */

/*! Includes noble-hashes, (c) 2022 Paul Miller, under the MIT License. */
// Browsers offer their own SHA-256 only over https, and a site on a home network has none.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { diceLabel } from "../game/labels.js";
import { html, part } from "../shared/dom.js";
import { gettext, interpolate, ngettext } from "../shared/gettext.js";

const FAIR_BYTES = 252;

/** @param {string} name @param {ParentNode} root */
const shown = (name, root = document) => (part(root, name).textContent ?? "").trim();

/** @param {Uint8Array} seed @param {string} nonces @param {number} turn @param {boolean} lucky */
function throwOf(seed, nonces, turn, lucky) {
  const faces = [];
  for (let block = 0; faces.length < 2; block++) {
    const bytes = [...hmac(sha256, seed, utf8ToBytes(`${nonces}:${turn}:${block}`))];
    const fair = bytes.filter((byte) => byte < FAIR_BYTES).map((byte) => (byte % 6) + 1);
    faces.push(...fair.filter((face) => !(lucky && face === 1)));
  }
  return diceLabel(faces);
}

/** Whether the seed follows from the tournament's. True if there is no tournament, or its seed is still secret. */
function fitsItsTournament() {
  if (!document.querySelector('[data-part="tournament-seed"]')) return true;
  const seed = hexToBytes(shown("tournament-seed"));
  const ofTheMatch = hmac(sha256, seed, utf8ToBytes(shown("dice-label")));
  return bytesToHex(sha256(seed)) === shown("tournament-commitment") && bytesToHex(ofTheMatch) === shown("seed");
}

function check() {
  const seed = hexToBytes(shown("seed"));
  const nonces = `${shown("red-nonce")}:${shown("blue-nonce")}`;
  const rows = [...part(document, "throws").querySelectorAll("tr")];
  const faults = fitsItsTournament() ? [] : [gettext("The seed does not follow from the tournament’s commitment.")];

  const commitment = bytesToHex(sha256(seed));
  if (commitment !== shown("commitment")) {
    faults.push(interpolate(gettext("The seed does not fit the commitment: it gives %(commitment)s."), { commitment }));
  }
  const [throws, turns] = [rows.length, Number(shown("turns"))];
  if (throws !== turns) {
    const logged = ngettext("The log has %(throws)s throw.", "The log has %(throws)s throws.", throws);
    const played = ngettext("The match has %(turns)s turn.", "The match has %(turns)s turns.", turns);
    faults.push([interpolate(logged, { throws }), interpolate(played, { turns })].join(" "));
  }
  const fresh = rows.filter((row) => !("inherited" in row.dataset));
  for (const row of fresh) {
    const turn = Number(shown("turn", row));
    const logged = diceLabel((shown("faces", row).match(/\d+/g) ?? []).map(Number));
    const due = throwOf(seed, nonces, turn, "lucky" in row.dataset);
    const fits = due === logged;
    row.className = fits ? "fits" : "wrong";
    // Translators: Due and logged are throws, such as "3 and 5".
    const verdict = fits ? gettext("✓ Fits") : gettext("✗ Should be %(due)s");
    part(row, "verdict").textContent = interpolate(verdict, { due });
    if (fits) continue;
    faults.push(
      interpolate(gettext("Turn %(turn)s shows %(logged)s, but the seed gives %(due)s."), { turn, logged, due }),
    );
  }

  const outcome = part(document, "outcome");
  outcome.className = `notice ${faults.length ? "error" : "success"}`;
  if (faults.length) {
    const list = html("ul", {}, ...faults.map((fault) => html("li", {}, fault)));
    outcome.replaceChildren(html("b", {}, gettext("✗ These dice do not check out.")), list);
  } else {
    const detail = ngettext(
      "The seed fits the commitment, and your browser got the one throw from it.",
      "The seed fits the commitment, and your browser got all %(throws)s throws from it.",
      fresh.length,
    );
    outcome.replaceChildren(
      html("b", {}, gettext("✓ These dice check out.")),
      " ",
      interpolate(detail, { throws: fresh.length }),
    );
  }
}

part(document, "check").addEventListener("click", check);
