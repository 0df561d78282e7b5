/** What a table asks before it acts. A question is taken down once the match has moved past it. */

/** @import {Question} from "./dialog.js" */
/** @import {Table} from "./table.js" */
/** @import {View} from "../game/types.js" */

import { pointsWorthKeeping } from "../game/leftovers.js";
import { bonusOf } from "../game/words.js";
import { gettext, interpolate, ngettext } from "../shared/gettext.js";
import { ask } from "./dialog.js";

/** @param {Table} table @param {Question} question @param {(view: View) => boolean} [stands] Besides the match going on. */
export async function askWhile({ game }, question, stands = () => true) {
  const [withdrawal, wasOver] = [new AbortController(), !!game.view.result];
  const check = () => (!!game.view.result === wasOver && stands(game.view)) || withdrawal.abort();
  game.addEventListener("change", check);
  const answer = await ask(question, withdrawal.signal);
  game.removeEventListener("change", check);
  return answer;
}

/** Resolves to whether the turn was ended. @param {Table} table */
export async function endTurn(table) {
  const { version } = table.view;
  const most = pointsWorthKeeping(table.view) || (table.planner.draft?.cost ?? 0);
  const points = ngettext(
    "A child can still spend %(most)s point, and unused points are lost.",
    "A child can still spend %(most)s points, and unused points are lost.",
    most,
  );
  const sentences = [interpolate(points, { most })];
  if (table.planner.draft) sentences.push(gettext("The move that you have planned is not sent."));
  const text = sentences.join(" ");
  const question = { title: gettext("End your turn?"), text, yes: gettext("End turn"), no: gettext("Keep playing") };
  const isMeant = !most || (await askWhile(table, question, (now) => now.version === version));
  return isMeant && table.send({ type: "end_turn" }, version);
}

/** @param {Table} table @param {string} id */
export async function offerBonus(table, id) {
  // Wait for any move that is being sent or shown, so that the offer is that of the position after it.
  await table.sent;
  table.playback.skip();
  const { version, turn, shop, command_points, you } = table.game.view;
  const offer = shop.find((bonus) => bonus.id === id);
  if (!offer) return;
  const { refusal, cost } = offer;
  const { name, description, icon } = bonusOf(table.game.view, id);
  const count = command_points[you];
  const purse = ngettext("You have %(count)s command point.", "You have %(count)s command points.", count);
  const reasons = refusal ? [refusal.message] : [];
  // Translators: "Them" is command points.
  if (refusal?.code === "not_enough_command_points") reasons.push(gettext("Doubles and snatches earn them."));
  const question = {
    title: name,
    text: refusal ? description : [description, interpolate(purse, { count })].join(" "),
    picture: icon,
    refusal: reasons.join(" "),
    // Translators: The cost is a number of command points.
    yes: interpolate(gettext("Buy for %(cost)s"), { cost }),
    no: gettext("Not now"),
  };
  if (await askWhile(table, question, (now) => (refusal ? now.turn === turn : now.version === version))) {
    table.send({ type: "bonus", bonus: id }, version);
  }
}
