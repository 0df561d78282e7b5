/** Shows that the opponent is at his board too, and has the switch that turns this off for both. */

/** @import {Progress} from "./progress.js" */
/** @import {Table} from "../table/table.js" */

import { playerLabel } from "../game/labels.js";
import { other } from "../game/scene.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { sendToApi } from "../shared/login.js";

/** @param {Table} table @param {Progress} progress */
export function showWhoIsHere(table, progress) {
  const { game, hud, root, status } = table;
  const box = root.querySelector('[data-part="show-presence"]');
  if (!(box instanceof HTMLInputElement)) return;
  let wasGreeted = false;
  function show() {
    const { players, result, you } = game.view;
    const isHere = progress.opponentIsHere && !result;
    hud.showHere(table.view, isHere);
    if (!isHere || wasGreeted || table.planner.child) return;
    wasGreeted = true;
    status.say(interpolate(gettext("%(name)s is here now."), { name: playerLabel(players[other(you)]) }));
  }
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
