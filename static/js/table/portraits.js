/** The six children in the scoreboard: a press picks one of your own, or shows where an enemy may be. */

/** @import {Child, View} from "../game/types.js" */

import { artOf, dressOf } from "../field/pieces.js";
import { setChild, sprite } from "../field/sprites.js";
import { other, sideOf, teamOf } from "../game/scene.js";
import { conditionOf, looksOf, outfitOf, statesOf, titleOf } from "../game/words.js";
import { describeButton, html, onPress, part, setText, spoken, UNSPOKEN } from "../shared/dom.js";
import { interpolate, ngettext, pgettext } from "../shared/gettext.js";

/** A child's name, unless there is news of him. @param {View} view @param {string} id @param {Child} [child] */
function captionOf(view, id, child) {
  const isGirl = looksOf(view, id) === "girl";
  if (child?.state === "caught") return isGirl ? pgettext("girl", "caught") : pgettext("boy", "caught");
  if (child?.state === "out") return isGirl ? pgettext("girl", "out") : pgettext("boy", "out");
  const count = child?.points_left ?? 0;
  if (!child?.can_move || count === view.points) return outfitOf(view, id)?.name ?? "";
  // Translators: Points, as short as possible.
  return interpolate(ngettext("%(count)s pt", "%(count)s pts", count), { count });
}

export class Portraits {
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /** @param {HTMLElement} root @param {View} view @param {(id: string) => void} onChoose */
  constructor(root, view, onChoose) {
    const { you } = view;
    for (const id of [...teamOf(you), ...teamOf(other(you))]) {
      const button = html(
        "button",
        { type: "button", class: `chip ${dressOf(id, view)}`, "data-child": id },
        sprite("boy"),
        html("b", UNSPOKEN, id.slice(-1)),
        html("small", UNSPOKEN),
        spoken(""),
      );
      onPress(button, () => onChoose(id));
      this.#buttons.set(id, button);
      part(root, sideOf(id) === you ? "team" : "enemies").append(button);
    }
  }

  /** @param {View} view @param {string | null} [thief] An enemy who must have the flag, seen or not. */
  show(view, thief) {
    for (const [id, button] of this.#buttons) {
      const child = view.children.find((one) => one.id === id);
      const count = child?.points_left ?? 0;
      const points = child?.can_move
        ? interpolate(ngettext("%(count)s point", "%(count)s points", count), { count })
        : "";
      const { unseen, carrying } = statesOf(view, id);
      const facts = child ? [...conditionOf(view, child), points] : [unseen, id === thief ? carrying : ""];
      describeButton(button, [titleOf(view, id), ...facts].filter(Boolean).join(", "));
      button.dataset.state = child?.can_move ? "ready" : (child?.state ?? "unseen");
      const art = artOf(view, child ?? { id, at: null, state: "free", carrying: id === thief });
      setChild(button.children[0], art, outfitOf(view, id)?.hat);
      setText(button.children[2], captionOf(view, id, child));
    }
  }

  /** @param {(string | null | undefined)[]} children */
  showChosen(children) {
    for (const [id, button] of this.#buttons) button.setAttribute("aria-pressed", String(children.includes(id)));
  }
}
