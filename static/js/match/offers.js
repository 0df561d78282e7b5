/** What the players settle off the field: draws, more time, nudges, resigning and the rematch. */

/** @import {MatchApi} from "./api.js" */
/** @import {Table} from "../table/table.js" */
/** @import {View} from "../game/types.js" */

import { playerLabel } from "../game/labels.js";
import { other } from "../game/scene.js";
import { span } from "../game/words.js";
import { refusalOf } from "../shared/api-error.js";
import { onPress, part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { makeNonce } from "../shared/nonce.js";
import { secondsUntil } from "../shared/server-time.js";
import { askWhile } from "../table/questions.js";

/** The rematch button's label, and the sentence above it. @param {View} view */
function rematchWords({ rematch, rematch_offer, you, players, remarks = [] }) {
  const [name, { deleted }] = [playerLabel(players[other(you)]), players[other(you)]];
  if (rematch_offer === you) return [gettext("See your offer"), gettext("You offered a rematch.")];
  if (rematch_offer) return [gettext("Join the rematch"), interpolate(gettext("%(name)s offers a rematch."), { name })];
  if (rematch) return [gettext("Go to the rematch"), ""];
  if (deleted) return ["", gettext("Your opponent’s account is deleted, so there can be no rematch.")];
  return [
    gettext("Rematch"),
    remarks.at(-1)?.type === "rematch_closed" ? gettext("The offer of a rematch no longer stands.") : "",
  ];
}

/**
 * A button that ignores presses while its work is under way.
 * @param {Table} table @param {string} name @param {() => Promise<unknown>} work
 */
export function onSlowPress({ root, game, status }, name, work) {
  let busy = false;
  onPress(part(root, name), async () => {
    if (busy) return;
    busy = true;
    status.clear();
    try {
      await work();
    } catch (error) {
      // A refusal often means that this page was behind.
      if (!refusalOf(error).isOutage) await game.refresh().catch(refusalOf);
      status.explain(error);
    } finally {
      busy = false;
    }
  });
}

/** @param {Table} table @param {MatchApi} api */
export function handleOffers(table, api) {
  const { root, game, panel } = table;
  const opponent = () => game.view.players[other(game.view.you)];
  const withName = (/** @type {string} */ sentence) => interpolate(sentence, { name: playerLabel(opponent()) });

  /** @param {string} route @param {object} body */
  async function post(route, body) {
    panel.close();
    await game.accept(await api.request("POST", route, body));
  }

  onSlowPress(table, "offer-draw", () => post("/draw", { answer: "offer" }));
  onSlowPress(table, "decline-draw", () => post("/draw", { answer: "decline" }));
  onSlowPress(table, "accept-draw", async () => {
    const question = { title: gettext("Agree to a draw?"), text: gettext("The match ends, and nobody wins.") };
    const stands = (/** @type {View} */ now) => now.draw_offer === other(now.you);
    if (await askWhile(table, { ...question, yes: gettext("Agree"), no: gettext("Keep playing") }, stands)) {
      await post("/draw", { answer: "accept" });
    }
  });
  onSlowPress(table, "give-time", async () => {
    const { clock, turn, you, remarks = [] } = game.view;
    const again = remarks.some((said) => said.type === "time_given" && said.side === you && said.turn === turn);
    const question = {
      title: gettext("Give more time again?"),
      text: withName(gettext("You have given %(name)s time in this turn.")),
    };
    if (
      !again ||
      (await askWhile(table, { ...question, yes: gettext("Give more"), no: gettext("No") }, (now) => now.turn === turn))
    ) {
      await post("/give-time", { deadline: clock?.deadline });
    }
  });
  onSlowPress(table, "nudge", () => post("/nudge", {}));
  onSlowPress(table, "resign", async () => {
    const question = { title: gettext("Resign?"), text: withName(gettext("The match ends, and %(name)s wins.")) };
    if (!(await askWhile(table, { ...question, yes: gettext("Resign"), no: gettext("Keep playing") }))) return;
    panel.close();
    await table.sent;
    await table.send({ type: "resign" });
  });
  onSlowPress(table, "rematch", async () => {
    const { rematch, rematch_offer, you } = game.view;
    const onlyLooks = rematch && rematch_offer !== other(you);
    const id = onlyLooks ? rematch : (await api.request("POST", "/rematch", { nonce: makeNonce() })).id;
    location.assign(`/matches/${id}/`);
  });

  function show() {
    const { draw_offer, you, result, clock, to_move, players, next_nudge } = game.view;
    const mine = draw_offer === you;
    const isOut = !!(result || players[you].suspended);
    const isStuck = isOut || !!opponent().suspended;
    part(root, "draw-offer").hidden = !draw_offer || isOut;
    setText(
      part(root, "draw-words"),
      mine ? gettext("You offered a draw.") : withName(gettext("%(name)s offers a draw.")),
    );
    setText(part(root, "decline-draw"), mine ? gettext("Withdraw") : gettext("Decline"));
    part(root, "accept-draw").hidden = mine;
    part(root, "offer-draw").hidden = isStuck || !!(draw_offer || opponent().computer);
    part(root, "resign").hidden = isOut;
    root.querySelector("[data-together]")?.toggleAttribute("hidden", isStuck);
    part(root, "give-time").hidden = !clock?.gift_seconds || to_move === you || isStuck;
    part(root, "nudge").hidden = isStuck || !next_nudge || secondsUntil(next_nudge) > 0;
    // Translators: A button. Time is a span such as "1 day".
    const gift = gettext("Give %(time)s more");
    if (clock?.gift_seconds) setText(part(root, "give-time"), interpolate(gift, { time: span(clock.gift_seconds) }));
    const [label, words] = rematchWords(game.view);
    part(root, "rematch").hidden = !label;
    setText(part(root, "rematch"), label);
    setText(part(root, "rematch-words"), words);
    for (const link of root.querySelectorAll("[data-profile]")) link.toggleAttribute("hidden", !!opponent().deleted);
  }
  game.addEventListener("change", show);
  show();
}
