/** Shows that the opponent is at his board too, and has the switch that turns this off for both. */

/** @import {Progress} from "./progress.js" */
/** @import {Table} from "../table/table.js" */

import { sendToApi } from "../shared/login.js";

/** @param {Table} table @param {Progress} progress */
export function showWhoIsHere(table, progress) {
  const { game, hud, root, status } = table;
  const box = root.querySelector('[data-part="show-presence"]');
  if (!(box instanceof HTMLInputElement)) return;
  const show = () => hud.showHere(table.view, progress.opponentIsHere && !game.view.result);
  progress.addEventListener("change", show);
  game.addEventListener("change", show);
  box.addEventListener("change", async () => {
    // Leaving first, and coming back afterwards, has the site tell the opponent's board at once.
    await progress.send(false);
    await sendToApi("PUT", "/me/presence", { shown: box.checked }).catch((error) => {
      box.checked = !box.checked;
      status.explain(error);
    });
    await progress.send();
  });
}
