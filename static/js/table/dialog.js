/** A question in a dialog. */

import { sprite } from "../field/sprites.js";
import { html, onPress } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} [picture] A sprite's id.
 * @property {string} [refusal] Why the answer cannot be yes.
 * @property {string} yes
 * @property {string} no
 */

/** @param {Question} question @param {AbortSignal} signal Takes it down, with a no. @returns {Promise<boolean>} */
export function ask({ title, text, picture, refusal, yes, no }, signal) {
  const decline = html("button", { class: "button", type: "button" }, refusal ? gettext("Close") : no);
  const agree = html("button", { class: "button primary", type: "button" }, yes);
  const dialog = html(
    "dialog",
    { class: "card question", "aria-labelledby": "question-title", "aria-describedby": "question-text" },
    picture ? sprite(picture) : "",
    html("h2", { id: "question-title" }, title),
    html("div", { id: "question-text" }, html("p", {}, text), refusal ? html("p", { class: "notice" }, refusal) : ""),
    html("div", { class: "button-row" }, decline, refusal ? "" : agree),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    /** @param {boolean} answer */
    const finish = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    onPress(decline, () => finish(false));
    onPress(agree, () => finish(true));
    dialog.addEventListener("close", () => finish(false));
    signal.addEventListener("abort", () => finish(false));
  });
}
