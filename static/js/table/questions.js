/** What a table asks before it acts. A question is taken down once the match has moved past it. */

/** @import {Question} from "./ask.js" */
/** @import {Table} from "./table.js" */
/** @import {View} from "../game/types.js" */

import { bonusOf, count } from "../game/words.js";
import { ask } from "./ask.js";

/** @param {Table} table @param {Question} question @param {(view: View) => boolean} [stands] Besides the match going on. */
export async function askWhile({ game }, question, stands = () => true) {
  const [withdrawal, wasOver] = [new AbortController(), !!game.view.result];
  const check = () => (!!game.view.result === wasOver && stands(game.view)) || withdrawal.abort();
  game.addEventListener("change", check);
  const answer = await ask(question, withdrawal.signal);
  game.removeEventListener("change", check);
  return answer;
}

/** @param {Table} table */
export async function endTurn(table) {
  const { version, children } = table.view;
  const most = Math.max(...children.map((child) => (child.can_move && child.points_left) || 0));
  const unsent = table.planner.draft ? " The move that you have planned is not sent." : "";
  const text = `A child can still spend ${count(most, "point")}, and unused points are lost.${unsent}`;
  const question = { title: "End your turn?", text, yes: "End turn", no: "Keep playing" };
  if (!most || (await askWhile(table, question, (now) => now.version === version))) {
    table.send({ type: "end_turn" }, version);
  }
}

/** @param {Table} table @param {string} id */
export async function offerBonus(table, id) {
  // The offer must be that of the position to which a move on its way, or still being shown, leads.
  await table.sent;
  table.skip();
  const { version, turn, shop, command_points, you } = table.game.view;
  const offer = shop.find((bonus) => bonus.id === id);
  if (!offer) return;
  const { refusal, cost } = offer;
  const { name, effect } = bonusOf(id);
  const earning = refusal?.code === "not_enough_command_points" ? " Doubles and snatches earn them." : "";
  const question = {
    title: name,
    text: refusal ? effect : `${effect} You have ${count(command_points[you], "command point")}.`,
    picture: `bonus-${id}`,
    refusal: refusal ? refusal.message + earning : "",
    yes: `Buy for ${cost}`,
    no: "Not now",
  };
  if (await askWhile(table, question, (now) => (refusal ? now.turn === turn : now.version === version))) {
    table.send({ type: "bonus", bonus: id }, version);
  }
}
