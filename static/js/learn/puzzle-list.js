/** Ticks the puzzles that were solved in this browser. */

import { recall } from "../shared/storage.js";

for (const link of document.querySelectorAll(".puzzle-list a")) {
  link.classList.toggle("solved", !!recall(`solved-${link.getAttribute("href")}`));
}
