/** What only a practice match has: hints, and taking a turn back. */

/** @import {MatchApi} from "./api.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Action} from "../game/types.js" */

import { drawAdvice } from "../field/advised.js";
import { part } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { makeNonce } from "../shared/nonce.js";
import { onSlowPress } from "./offers.js";

/** @param {Table} table @param {MatchApi} api */
export function offerPractice(table, api) {
  const { root, board, status, game } = table;
  let hintedVersion = 0;

  onSlowPress(table, "ask-hint", async () => {
    status.say(gettext("The coach is thinking…"));
    /** @type {{version: number, actions: Action[], text: string}} */
    const hint = await api.request("GET", "/hint");
    if (hint.version !== table.view.version || !table.mayAct) return;
    hintedVersion = hint.version;
    const hexes = drawAdvice(board, hint.actions);
    if (hexes.length) board.camera.frameHexes(hexes, { most: board.camera.zoom });
    status.say(hint.text);
  });
  onSlowPress(table, "take-back", async () => {
    const { id } = await api.request("POST", "/take-back", { version: game.view.version, nonce: makeNonce() });
    location.replace(`/matches/${id}/`);
  });

  table.addEventListener("drawn", () => {
    part(root, "practice").hidden = !table.mayAct;
    if (!hintedVersion || (table.mayAct && hintedVersion === table.view.version)) return;
    hintedVersion = 0;
    drawAdvice(board, []);
  });
}
