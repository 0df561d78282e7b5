/** A solved puzzle is noted in this browser first. Once a player is logged in, the note moves to his account. */

import { PLAYER, sendToApi } from "../shared/login.js";
import { recall, recallAll, remember } from "../shared/storage.js";

const PREFIX = "solved-";

for (const link of document.querySelectorAll(".puzzle-list a")) {
  if (recall(`${PREFIX}${link.getAttribute("href")}`)) link.classList.add("solved");
}

async function moveToTheAccount() {
  const keys = recallAll(PREFIX).map(([key]) => key);
  if (!PLAYER || !keys.length) return;
  await sendToApi("POST", "/me/puzzles", { solved: keys.map((key) => Number(key.match(/\d+/))) }, true);
  // On a shared tablet, the next child must not get these too.
  for (const key of keys) remember(key, null);
}

// If the site cannot be reached, the notes stay for the next page.
const tryToMove = () => moveToTheAccount().catch(() => {});
document.addEventListener("solved", tryToMove);
tryToMove();
