/** Moves on from a challenge once it is answered, and answers the computer's unasked. */

import { fetchFresh, watchChanges } from "./changes.js";
import "./forms.js";

const matchId = document.querySelector("[data-watch]")?.getAttribute("data-watch");
let leaving = false;

async function reloadIfAnswered() {
  const response = await fetchFresh(`/api/v1/matches/${matchId}`);
  const answered = response.ok && (await response.json()).status !== "waiting";
  if (answered && !leaving) location.reload();
}

// A player's own answer is pushed to this page too, and a reload would cut off the page that it leads to.
document.addEventListener("submit", () => {
  leaving = true;
});
if (matchId) watchChanges(reloadIfAnswered, { pushed: true, everyMs: 10_000 });

// The commitment has reached this device, and only now is the nonce made.
const unasked = document.querySelector("[data-accept-unasked]");
if (unasked instanceof HTMLFormElement) unasked.requestSubmit();
