/** What a player must be told though nothing on the field shows it. It has no DOM. */

/** @import {GameEvent, Remark, View} from "./types.js" */

import { span } from "../table/clock.js";
import { capital, count, describeEnding } from "./words.js";

/** The turn limit is announced when this many turns are left, of both sides together. */
const LAST_TURNS = 20;

/** Empty for a kind that needs no words. @param {View} view @param {Remark} remark */
export function tellRemark({ you, players }, { type, side, seconds = 0 }) {
  if (!side) return "";
  const [mine, name, time] = [side === you, players[side].name, span(seconds)];
  /** @type {Record<string, string>} */
  const sentences = {
    time_given: mine ? `You gave your opponent ${time} more.` : `${name} gave you ${time} more.`,
    time_extended: mine ? `The staff gave you ${time} more.` : `The staff gave ${name} ${time} more.`,
    draw_declined: mine ? "You declined the draw." : `${name} declined the draw.`,
    draw_withdrawn: mine ? "You withdrew your offer of a draw." : `${name} withdrew the offer of a draw.`,
  };
  return sentences[type] ?? "";
}

/** The sentences that matter in this turn. The log keeps the older ones. @param {View} view @param {GameEvent[]} events */
export function tidingsOf(view, events) {
  const { turn, you, remarks = [] } = view;
  if (view.result) return [];
  // The news of your own turn stays until you are back to read it.
  const ended = events.findLast(
    (event) => event.type === "end_turn" && event.actor && event.turn >= turn - (event.side === you ? 2 : 1),
  );
  const time = remarks.findLast((remark) => remark.type.startsWith("time_") && remark.turn === turn);
  const draw = remarks.findLast((remark) => remark.type.startsWith("draw_") && remark.turn >= turn - 1);
  return [
    ended?.type === "end_turn" ? capital(describeEnding(view, ended)) : "",
    time ? tellRemark(view, time) : "",
    draw && !view.draw_offer ? tellRemark(view, draw) : "",
    tellTurnLimit(view),
  ].filter(Boolean);
}

/** @param {View} view */
function tellTurnLimit({ turn, rules }) {
  const left = rules.turn_limit - turn;
  if (left >= LAST_TURNS) return "";
  if (!left) return "This is the last turn. Without a win, the match is a draw.";
  return `The match is a draw after ${count(left, "more turn")}.`;
}
