/** Loads the page again once its review has been made, or has failed. */

import { part } from "../shared/dom.js";

const FIRST_WAIT_MS = 700;
const LONGEST_WAIT_MS = 5000;

/** @param {number} wait */
async function look(wait) {
  const answer = await fetch(part(document, "waiting").dataset.route ?? "").catch(() => null);
  if (answer && [200, 404, 409].includes(answer.status)) location.reload();
  else setTimeout(look, wait, Math.min(1.2 * wait, LONGEST_WAIT_MS));
}

look(FIRST_WAIT_MS);
