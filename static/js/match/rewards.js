/** What the computer's animal says, the next one to play, and a hat that the match has earned. */

/** @import {Table} from "../table/table.js" */

import { portraitOf } from "../field/pieces.js";
import { html, part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { makeNonce } from "../shared/nonce.js";

/** @param {Table} table */
export function showRewards(table) {
  const [greeting, lastWord, next] = ["greeting", "last-word", "next-animal"].map((name) =>
    table.root.querySelector(`[data-part="${name}"]`),
  );
  next?.querySelector('[name="nonce"]')?.setAttribute("value", makeNonce());
  table.addEventListener("shown", () => {
    const { view } = table;
    const { turn, result, annulled, you, earned = [] } = view;
    const winner = annulled ? null : result?.winner;
    greeting?.toggleAttribute("hidden", turn > 2 || !!result);
    next?.toggleAttribute("hidden", winner !== you);
    if (lastWord?.lastElementChild) {
      lastWord.toggleAttribute("hidden", !winner || result?.reason !== "flag");
      setText(
        lastWord.lastElementChild,
        lastWord.getAttribute(winner === you ? "data-on-losing" : "data-on-winning") ?? "",
      );
    }
    const prize = part(table.root, "prize");
    prize.hidden = !earned.length;
    const models = earned.slice(0, 3).map(({ hat }, i) => portraitOf(view, `${you}${i + 1}`, undefined, hat));
    const hats = earned.map(({ name }) => name).join(" · ");
    prize.replaceChildren(...models, html("span", {}, interpolate(gettext("New to wear: %(hats)s"), { hats })));
  });
}
