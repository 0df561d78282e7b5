/** Shows the links to the next match only while another match waits on the player. */

/** @import {Table} from "../table/table.js" */

import { badgeChanges, turnsWaiting } from "../shared/app.js";

/** @param {Table} table */
export function offerNextMatch({ root, game }) {
  badgeChanges.addEventListener("change", () => {
    const { to_move, you, result } = game.view;
    const others = turnsWaiting() - Number(to_move === you && !result);
    for (const link of root.querySelectorAll("[data-next-match]")) link.toggleAttribute("hidden", others < 1);
  });
}
