/** One lesson or puzzle: the match page's table, with a coach above it and no match behind it. */

/** @import {Action, Facts, GameEvent, Hex, OwnMarks, Transport, View} from "../game/types.js" */
/** @typedef {{state: "doing" | "done" | "stuck", text: string, rings: Hex[]}} Advice */
/** @typedef {{view: View, events: GameEvent[], advice: Advice, aids: Facts & OwnMarks, sequel?: Walks}} Standing */
/** @typedef {{actions: Action[], starts: (Hex | null)[]}} Walks */

import { drawAdvice } from "../field/advised.js";
import { ApiError } from "../shared/api-error.js";
import { part, setText } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { fetchJson } from "../shared/http.js";
import { remember } from "../shared/storage.js";
import { Table } from "../table/table.js";

const coach = part(document, "coach");
/** @type {Standing & {frame: Hex[], watched: number, answer?: Action[], starts?: Walks["starts"]}} */
const opening = JSON.parse(document.getElementById("opening")?.textContent ?? "");
/** @type {Standing} */
let standing = opening;
/** The server remembers nothing, so every request carries these. @type {Action[]} */
const actions = [];

/** @template T @param {object} body @returns {Promise<T>} */
const post = (body) => fetchJson(coach.dataset.route ?? "", { method: "POST", body: JSON.stringify(body) });

/** @type {Transport} */
const transport = {
  view: async () => standing.view,
  events: async (after) => standing.events.slice(after),
  plan: (child, via, to) => post({ actions, plan: { child, via, to } }),
  aids: async (turn) => (turn ? post({ actions, aids: { turn } }) : standing.aids),
  async act(version, action) {
    if (version !== standing.view.version)
      throw new ApiError({ code: "stale", message: gettext("The lesson has moved on.") });
    standing = await post({ actions: [...actions, action] });
    actions.push(action);
    return standing.view;
  },
};

const table = new Table(part(document, "table"), {
  view: opening.view,
  events: opening.events,
  transport,
  watched: opening.watched,
  showsResult: false,
  frame: (camera) => camera.frameHexes(opening.frame, { most: 1.15 }),
});

table.addEventListener("shown", () => {
  if (table.view.version !== standing.view.version) return;
  const { state, text, rings } = standing.advice;
  table.board.marks.goal(rings);
  const { sequel } = standing;
  const rest = { actions: opening.answer?.slice(actions.length) ?? [], starts: opening.starts?.slice(actions.length) };
  const drawn = drawAdvice(table.board, (sequel ?? rest).actions, (sequel ?? rest).starts);
  setText(part(coach, "coach-advice"), text);
  // The enemy's turn has led the camera away. The table moves it once more after this event, so this waits for that.
  if (standing.view.id === "puzzle" && !actions.length)
    queueMicrotask(() => table.board.camera.frameHexes([...opening.frame, ...drawn], { most: 0.8 }));
  if (state === coach.dataset.state) return;
  if (state === "done" && coach.dataset.solves) {
    remember(`solved-${coach.dataset.solves}`, "yes");
    document.dispatchEvent(new Event("solved"));
  }
  coach.dataset.state = state;
  if (sequel || (state === "stuck" && rings.length)) table.board.camera.frameHexes([...drawn, ...rings], { most: 0.9 });
  else if (state === "done" && standing.view.id === "puzzle")
    queueMicrotask(() => table.board.camera.frameHexes([...opening.frame, ...rings], { most: 0.8 }));
  const onward = coach.querySelector(`[data-when="${state}"] a`);
  if (onward instanceof HTMLElement) onward.focus();
});
