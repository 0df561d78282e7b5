/** Ties a review to the replay viewer: the graph, the costliest turns, and "Try from here". */

/** @import {Action, Side} from "../game/types.js" */

/**
 * @typedef {object} Review See games/study/review_page.py.
 * @property {number[]} chances Red's before each turn, and at the end.
 * @property {{text: string, cause: string | null}[]} swings
 * @property {{side: Side, step: number, better: Action[], advice: string}[]} mistakes
 */

import { drawAdvice } from "../field/advised.js";
import { part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { ChanceGraph } from "./chance-graph.js";
import { board, root, shownStep, showStep, timeline } from "./viewer.js";

/** @type {Review} */
const { chances, swings, mistakes } = JSON.parse(document.getElementById("review-data")?.textContent ?? "");
const buttons = part(root, "mistakes").querySelectorAll("button");
const points = chances.map((chance, i) => ({
  place: timeline.startOf(i + 1) / timeline.last,
  chance,
  cause: swings[i]?.cause,
}));
const graph = new ChanceGraph(part(root, "graph"), points, (place) => showStep(Math.round(place * timeline.last)));

function show() {
  const step = shownStep();
  const { turn } = timeline.frames[step];
  const mistake = mistakes.find((one) => one.step === step);
  graph.point(step / timeline.last);
  setText(part(root, "swing"), swings[turn - 1].text);
  part(root, "try").setAttribute("value", String(turn));
  for (const [i, button] of buttons.entries()) button.ariaCurrent = String(mistakes[i] === mistake);
  // Translators: Advice is one or more sentences, such as "Buy Rescue."
  if (mistake)
    setText(part(root, "caption"), interpolate(gettext("A better turn: %(advice)s"), { advice: mistake.advice }));
  return drawAdvice(board, mistake?.better ?? []);
}

/** @param {Review["mistakes"][number]} mistake */
function showMistake({ step, side }) {
  showStep(step, side);
  const hexes = show();
  if (hexes.length) board.camera.frameHexes(hexes, { most: 0.6 });
}

for (const [i, button] of buttons.entries()) {
  button.addEventListener("click", () => {
    showMistake(mistakes[i]);
    part(root, "board").scrollIntoView({ block: "nearest" });
  });
}
root.addEventListener("step", show);
if (mistakes.length && !location.hash) showMistake(mistakes[0]);
else show();
