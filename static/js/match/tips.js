/** Shows a newcomer one tip at a time in his own turns. The browser remembers which he has had. */

/** @import {Table} from "../table/table.js" */

import { tipsFor } from "../game/tips.js";
import { onPress, part, setText } from "../shared/dom.js";
import { PLAYER } from "../shared/login.js";
import { recall, remember } from "../shared/storage.js";

const TAUGHT = `taught-${PLAYER}`;

/** @param {Table} table */
export function showTips(table) {
  const place = table.root.querySelector('[data-part="tip"]');
  if (!(place instanceof HTMLElement)) return;
  const taught = new Set(recall(TAUGHT)?.split(" "));
  let shown = { name: "", turn: 0 };
  onPress(part(place, "got-it"), () => {
    place.hidden = true;
  });
  table.addEventListener("shown", () => {
    const { to_move, you, result, turn } = table.view;
    const tips = to_move === you && !result ? tipsFor(table.view) : [];
    const [first] = tips.filter(([name]) => !taught.has(name));
    // Within a turn, a tip gives way only to a more pressing one.
    const stays =
      shown.turn === turn && tips.find(([name]) => name === shown.name || name === first?.[0])?.[0] === shown.name;
    if (stays) return;
    place.hidden = !first;
    // A tip that another bulletin keeps off the screen has not been read.
    if (!first || !place.offsetHeight) return place.toggleAttribute("hidden", true);
    shown = { name: first[0], turn };
    setText(part(place, "tip-words"), first[1]);
    remember(TAUGHT, [...taught.add(first[0])].join(" "));
  });
}
