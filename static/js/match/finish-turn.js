/** The one tap for a player with many matches: send the planned move, end the turn, and go on to the next match. */

/** @import {Table} from "../table/table.js" */

import { onPress, setEnabled } from "../shared/dom.js";

/** @param {Table} table */
export function offerFinishing(table) {
  const button = table.root.querySelector('[data-part="finish"]');
  if (!(button instanceof HTMLElement)) return;
  const show = () => setEnabled(button, table.mayAct && (!table.view.retreat || !!table.planner.draft));
  table.addEventListener("drawn", show);
  show();
  const finish = async () => (await table.finishTurn()) && location.assign(button.dataset.next ?? "");
  onPress(button, finish);
  table.controls.commands.push(["finish", "n", finish]);
}
