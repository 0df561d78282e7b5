/** The card at the end of a match, and the confetti. */

/** @import {View} from "../game/types.js" */

import { portraitOf } from "../field/pieces.js";
import { teamOf } from "../game/scene.js";
import { describeResult, looksOf } from "../game/words.js";
import { animate, html, part, setText } from "../shared/dom.js";

export class ResultCard {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.card = part(root, "result");
    this.stage = part(root, "stage");
    const fold = part(root, "fold-result");
    fold.addEventListener("click", () => {
      fold.ariaPressed = String(this.card.classList.toggle("folded"));
    });
  }

  /** @param {View} view */
  show(view) {
    const { card } = this;
    card.hidden = !view.result;
    if (!view.result) return;
    const { title, text } = describeResult(view, view.result);
    const side = (!view.annulled && view.result.winner) || view.you;
    setText(part(card, "result-title"), title);
    setText(part(card, "result-text"), text);
    const team = teamOf(side).map((id) => {
      const carries = id === view.scorer && !view.annulled;
      const picture = portraitOf(view, id, `${looksOf(view, id)}${carries ? "-carrying" : ""}`);
      picture.toggleAttribute("data-thief", carries);
      return picture;
    });
    part(card, "winners").replaceChildren(...team);
  }

  /** The winners jump, and confetti falls. */
  celebrate() {
    const { card, stage } = this;
    [...part(card, "winners").children].forEach((child, i) => {
      const frames = ["0 0", "0 -22%", "0 0"].map((translate) => ({ translate, easing: "ease-out" }));
      animate(child, frames, { duration: 520, delay: i * 130, iterations: 5 });
    });
    for (let i = 0; i < 36; i++) {
      const scrap = html("i", { class: `confetti confetti-${i % 4}` });
      scrap.style.left = `${Math.random() * 100}%`;
      const fall = `translate(${Math.random() * 160 - 80}px, ${stage.clientHeight + 40}px) rotate(${i * 47}deg)`;
      const timing = { duration: 1800 + Math.random() * 1400, delay: i * 25, easing: "ease-in" };
      const animation = animate(scrap, [{ transform: "none" }, { transform: fall }], timing);
      if (!animation) return;
      stage.append(scrap);
      animation.onfinish = () => scrap.remove();
    }
  }
}
