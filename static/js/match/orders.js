/** "Run on without me": the button under a far goal, and the question that must be answered before orders are given. */

/** @import {MatchApi} from "./api.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Goal, View} from "../game/types.js" */

import { other } from "../game/scene.js";
import { titleOf } from "../game/words.js";
import { html, part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { askWhile } from "../table/questions.js";
import { onSlowPress } from "./offers.js";

const STOPS = {
  danger: gettext("At danger"),
  sighting: gettext("At any sight of an enemy"),
  never: gettext("Only if the child cannot go on"),
};

/** @param {View} view @param {Goal} goal */
function describeGoal(view, { child, to }) {
  const isThief = view.children.some(({ id, carrying }) => carrying && id === child);
  const raid = isThief ? gettext("%(child)s: home with the flag.") : gettext("%(child)s: to the flag, and then home.");
  return interpolate(to === "flag" ? raid : gettext("%(child)s: to the ringed hex."), { child: titleOf(view, child) });
}

/** @param {string} chosen */
function choiceOfStops(chosen) {
  const options = Object.entries(STOPS).map(([value, words]) => {
    const radio = html("input", { type: "radio", name: "stop", value, ...(value === chosen && { checked: "" }) });
    return html("label", {}, radio, words);
  });
  return html("fieldset", {}, html("legend", {}, gettext("Stop and tell me")), ...options);
}

/** @param {Table} table @param {MatchApi} api */
export function offerOrders(table, api) {
  const { game, planner, root, status } = table;
  if (!game.view.orders || game.view.players[other(game.view.you)].computer) return;
  /** The first child's goal, while the player chooses the second's. @type {Goal | null} */
  let first = null;

  /** The goals that the button would give orders for, and whether they are those in force. */
  function onOffer() {
    const [{ child, end, goal, runsOn, via }, standing] = [planner, game.view.orders?.goals ?? []];
    const second = first && child && child !== first.child && (goal ?? (end && { child, to: end, via }));
    if (first && second) return { goals: [first, second], stand: false };
    const isNew = goal && !standing.some((one) => one.child === child && String(one.to) === String(goal.to));
    return isNew && (runsOn || table.plansAhead) ? { goals: [goal], stand: false } : { goals: standing, stand: true };
  }

  function show() {
    const { goals, stand } = onOffer();
    part(root, "orders").hidden = !goals.length || !(table.mayAct || table.plansAhead);
    setText(part(root, "orders-words"), stand ? gettext("Change or drop my orders") : gettext("Run on without me"));
  }

  onSlowPress(table, "orders", async () => {
    const [{ goals, stand }, { view }] = [onOffer(), table];
    const stops = choiceOfStops(view.orders?.stop ?? "danger");
    const pace = goals.length > 1 ? gettext("Each takes half the throw.") : "";
    const question = {
      title: gettext("Run on without me"),
      text: [...goals.map((goal) => describeGoal(view, goal)), pace].join(" "),
      more: [
        html(
          "p",
          { class: "soft" },
          gettext("The site plays up to six turns for you, and buys nothing. Your opponent is not told."),
        ),
        stops,
      ],
      also: stand ? gettext("Drop the orders") : goals.length > 1 ? "" : gettext("Add a second child"),
      yes: stand ? gettext("Save") : gettext("Give orders"),
      no: gettext("Not now"),
    };
    const answer = await askWhile(table, question, (now) => now.turn === view.turn);
    first = answer === "also" && !stand ? goals[0] : null;
    if (first) {
      planner.select(null);
      return status.say(gettext("Now pick the second child, and tap a goal."));
    }
    if (!answer) return show();
    await table.goals.saved;
    const stop = stops.querySelector(":checked")?.getAttribute("value");
    // In the opponent's turn, a move that he makes meanwhile is no reason to refuse the orders.
    const body = { goals, stop, version: view.to_move === view.you ? view.version : undefined };
    await (answer === "also" ? api.request("DELETE", "/orders") : api.request("PUT", "/orders", body));
    await game.refresh();
  });
  table.addEventListener("drawn", show);
  planner.addEventListener(
    "aimed",
    () => first && status.say(gettext("Now press “Run on without me” again, for both.")),
  );
}
