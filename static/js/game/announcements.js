/** The small cards over the field, for news that the field itself does not show. It has no DOM. */

/** @import {GameEvent, Remark, View} from "./types.js" */

import { gettext, interpolate, ngettext } from "../shared/gettext.js";
import { describeDeadline } from "./clock.js";
import { playerLabel } from "./labels.js";
import { say } from "./sentences.js";
import { describeEnding, span } from "./words.js";

/** The turn limit is announced when this many turns are left, of both sides together. */
const LAST_TURNS = 20;

/** A remark in words, or "" for a kind that needs none. @param {View} view @param {Remark} remark */
export function describeRemark({ you, players }, { type, side, seconds = 0 }) {
  if (!side) return "";
  const mine = side === you;
  /** @type {Record<string, string>} */
  const sentences = {
    // Translators: Here and in the next three sentences, time is a span such as "1 day".
    time_given: mine ? gettext("You gave your opponent %(time)s more.") : gettext("%(name)s gave you %(time)s more."),
    time_extended: mine
      ? gettext("The staff gave you %(time)s more.")
      : gettext("The staff gave %(name)s %(time)s more."),
    time_spared: mine
      ? gettext("Several players lost their connection at once, so your clock waited for you.")
      : gettext("Several players lost their connection at once, so %(name)s’s clock waits for a while."),
    nudged: mine ? gettext("You nudged your opponent.") : gettext("%(name)s sent you a nudge."),
    draw_declined: mine ? gettext("You declined the draw.") : gettext("%(name)s declined the draw."),
    draw_withdrawn: mine
      ? gettext("You withdrew your offer of a draw.")
      : gettext("%(name)s withdrew the offer of a draw."),
  };
  return interpolate(sentences[type] ?? "", { name: playerLabel(players[side]), time: span(seconds) });
}

/** The sentences that matter in this turn. The log keeps the older ones. @param {View} view @param {GameEvent[]} events */
export function announcementsFor(view, events) {
  const { orders, turn, you, remarks = [] } = view;
  if (view.result) return [];
  // News that your own turn was ended for you stays a turn longer, until you are back to read it.
  const ended = events.findLast(
    (event) => event.type === "end_turn" && event.actor && event.turn >= turn - (event.side === you ? 2 : 1),
  );
  const time = remarks.findLast((remark) => /^time_|nudged/.test(remark.type) && remark.turn === turn);
  const draw = remarks.findLast((remark) => remark.type.startsWith("draw_") && remark.turn >= turn - 1);
  return [
    ended?.type === "end_turn" && ended.actor !== "orders" ? describeEnding(view, ended) : "",
    orders?.stopped && orders.stopped_in_turn === turn ? say(`orders_stopped.${orders.stopped}`) : "",
    view.clock?.calls_off_at ? describeDeadline(view) : "",
    time ? describeRemark(view, time) : "",
    draw && !view.draw_offer ? describeRemark(view, draw) : "",
    describeTurnLimit(view),
  ].filter(Boolean);
}

/** @param {View} view */
function describeTurnLimit({ turn, rules }) {
  const left = rules.turn_limit - turn;
  if (left >= LAST_TURNS) return "";
  if (!left) return gettext("This is the last turn. Without a win, the match is a draw.");
  const words = ngettext(
    "The match is a draw after %(left)s more turn.",
    "The match is a draw after %(left)s more turns.",
    left,
  );
  return interpolate(words, { left });
}
