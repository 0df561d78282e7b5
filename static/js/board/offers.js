/** What the players settle off the field: draws, more time, resigning and the rematch. */

/** @import {MatchApi} from "./api.js" */
/** @import {Table} from "./table.js" */
/** @import {View} from "./types.js" */

import { makeNonce } from "../site/nonce.js";
import { reasonFor } from "./api.js";
import { ask } from "./ask.js";
import { span } from "./clock.js";
import { onPress, part, setText } from "./dom.js";
import { other } from "./scene.js";

/** @param {Table} table @param {MatchApi} api */
export function handleOffers(table, api) {
  const { root, game } = table;
  const opponent = () => game.view.players[other(game.view.you)];

  /** @param {string} route @param {object} body */
  async function post(route, body, success = "") {
    table.panel.close();
    try {
      await game.accept(await api.request("POST", route, body));
      table.note(success, false);
    } catch (error) {
      table.note(reasonFor(error));
    }
  }

  onPress(part(root, "offer-draw"), () => post("/draw", { answer: "offer" }));
  onPress(part(root, "decline-draw"), () => post("/draw", { answer: "decline" }));
  onPress(part(root, "accept-draw"), async () => {
    const question = { title: "Agree to a draw?", text: "The match ends, and nobody wins." };
    if (await ask({ ...question, yes: "Agree", no: "Keep playing" })) post("/draw", { answer: "accept" });
  });
  onPress(part(root, "give-time"), () => post("/give-time", {}, `You gave ${opponent().name} more time.`));
  onPress(part(root, "resign"), async () => {
    const question = { title: "Resign?", text: `The match ends, and ${opponent().name} wins.` };
    if (!(await ask({ ...question, yes: "Resign", no: "Keep playing" }))) return;
    table.panel.close();
    table.send({ type: "resign" });
  });
  onPress(part(root, "rematch"), async () => {
    try {
      /** @type {View} */
      const rematch = await api.request("POST", "/rematch", { nonce: makeNonce() });
      location.assign(`/matches/${rematch.id}/`);
    } catch (error) {
      table.note(reasonFor(error));
    }
  });

  function show() {
    const { draw_offer, you, result, clock, to_move, rematch } = game.view;
    const mine = draw_offer === you;
    part(root, "draw-offer").hidden = !draw_offer || !!result;
    setText(part(root, "draw-words"), mine ? "You offered a draw." : `${opponent().name} offers a draw.`);
    setText(part(root, "decline-draw"), mine ? "Withdraw" : "Decline");
    part(root, "accept-draw").hidden = mine;
    part(root, "offer-draw").hidden = !!(draw_offer || result || opponent().computer);
    part(root, "resign").hidden = !!result;
    part(root, "give-time").hidden = !clock?.seconds || to_move === you || !!result;
    if (clock?.seconds) setText(part(root, "give-time"), `Give ${span(clock.gift_seconds)} more`);
    setText(part(root, "rematch"), rematch ? "Join the rematch" : "Rematch");
  }
  game.addEventListener("change", show);
  show();
}
