/** A question in a dialog. */

import { sprite } from "../field/sprites.js";
import { html, onPress, setEnabled } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";

const SLIP_MS = 600;

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} [picture] A sprite's id.
 * @property {string} [refusal] Why the answer cannot be yes.
 * @property {Node[]} [more] Choices that go with the answer.
 * @property {string} [also] A third answer.
 * @property {string} yes
 * @property {string} no
 */

/** @param {Question} question @param {AbortSignal} signal Takes it down, with a no. @returns {Promise<boolean | "also">} */
export function ask({ title, text, picture, refusal, more = [], also, yes, no }, signal) {
  const third = html("button", { class: "button small", type: "button" }, also ?? "");
  const decline = html("button", { class: "button", type: "button" }, refusal ? gettext("Close") : no);
  const agree = html("button", { class: "button primary", type: "button" }, yes);
  const dialog = html(
    "dialog",
    { class: "card question", "aria-labelledby": "question-title", "aria-describedby": "question-text" },
    picture ? sprite(picture) : "",
    html("h2", { id: "question-title" }, title),
    html("div", { id: "question-text" }, html("p", {}, text), refusal ? html("p", { class: "notice" }, refusal) : ""),
    ...more,
    also ? html("p", {}, third) : "",
    html("div", { class: "button-row" }, decline, refusal ? "" : agree),
  );
  if (more.length) {
    // A tap too many, on the button that opened the question, must not answer it.
    setEnabled(agree, false);
    setTimeout(() => setEnabled(agree, true), SLIP_MS);
  }
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    /** @param {boolean | "also"} answer */
    const finish = (answer) => {
      dialog.close();
      dialog.remove();
      resolve(answer);
    };
    onPress(decline, () => finish(false));
    onPress(third, () => finish("also"));
    onPress(agree, () => finish(true));
    dialog.addEventListener("close", () => finish(false));
    signal.addEventListener("abort", () => finish(false));
  });
}
