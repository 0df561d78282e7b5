/** Draws the clock, and the deadline under More. */

/** @import {View} from "../game/types.js" */

import { clockFaces, describeDeadline } from "../game/clock.js";
import { part, setText } from "../shared/dom.js";

/** @param {HTMLElement} root @param {View} view @param {number} now The server's time, in ms. */
export function showClock(root, view, now) {
  const [face, words] = [part(root, "clock"), part(root, "deadline")];
  // Formatting the first date stalls a slow phone, so it waits until someone can read it.
  const canWait = view.clock?.deadline && !face.matches(":hover") && words.closest("[hidden]");
  const deadline = canWait ? "" : describeDeadline(view);
  setText(words, deadline);
  if (face.title !== deadline) face.title = deadline;
  clockFaces(view, now).forEach(({ text, urgent, runs }, index) => {
    const element = index ? face : part(root, "own-bank");
    setText(element, text);
    element.classList.toggle("urgent", urgent);
    element.classList.toggle("runs", runs);
  });
}
