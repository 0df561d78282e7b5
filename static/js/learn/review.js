/** Ties a review to the replay viewer: the graph, the costliest turns, and "Try from here". */

/** @import {Action, Hex, Side} from "../game/types.js" */

/**
 * @typedef {object} Review See games/study/review_page.py.
 * @property {Side} side
 * @property {number} costliest_turn
 * @property {number[]} chances The side's as each turn began, and at the end.
 * @property {{text: string, cause: string | null}[]} swings
 * @property {{step: number, better: Action[], starts: (Hex | null)[], advice: string}[]} mistakes
 */

import { drawAdvice } from "../field/advised.js";
import { neighbours } from "../game/hex.js";
import { lookFragment } from "../game/look.js";
import { part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { ChanceGraph } from "./chance-graph.js";
import { board, root, shownStep, showStep, timeline } from "./viewer.js";

/** @type {Review} */
const review = JSON.parse(document.getElementById("review-data")?.textContent ?? "");
const { side, chances, swings, mistakes } = review;
const buttons = part(root, "mistakes").querySelectorAll("button");
const tryAddress = part(root, "try").closest("form")?.action;
const points = chances.map((chance, i) => ({
  place: timeline.startOf(i + 1) / timeline.last,
  chance,
  cause: swings[i]?.cause,
}));
const graph = new ChanceGraph(part(root, "graph"), points, (place) => showStep(Math.round(place * timeline.last)));

/** The reviewed side's turn nearest to this one, so that practice is always on its side. @param {number} turn */
function ownTurnAt(turn) {
  if (turn % 2 === (side === "red" ? 1 : 0)) return turn;
  return turn > 1 ? turn - 1 : Math.min(2, swings.length);
}

/** @param {Review["mistakes"][number]} mistake @param {boolean} hasDots */
function captionOf({ step, advice }, hasDots) {
  const isMidTurn = step > timeline.startOf(timeline.frames[step].turn);
  // Translators: Advice is one or more sentences, such as "Buy Rescue."
  const words = isMidTurn ? gettext("A better way to go on: %(advice)s") : gettext("A better turn: %(advice)s");
  const better = interpolate(words, { advice });
  return hasDots ? `${better} ${gettext("The dots show the turn that was played.")}` : better;
}

/** Returns the hexes that it has drawn on. */
function show() {
  const step = shownStep();
  const { turn } = timeline.frames[step];
  const mistake = mistakes.find((one) => one.step === step);
  graph.point(step / timeline.last);
  setText(part(root, "swing"), swings[turn - 1].text);
  part(root, "try").setAttribute("value", String(ownTurnAt(turn)));
  part(root, "try-step").setAttribute("value", mistake ? String(step) : "");
  for (const [i, button] of buttons.entries()) button.ariaCurrent = String(mistakes[i] === mistake);
  const played = mistake ? timeline.walksAfter(step) : [];
  board.marks.played(played);
  if (mistake) setText(part(root, "caption"), captionOf(mistake, played.length > 0));
  const hexes = drawAdvice(board, mistake?.better ?? [], mistake?.starts);
  // A redirect keeps the fragment, so the practice opens where the advice was drawn.
  part(root, "try").setAttribute("formaction", tryAddress + lookFragment(hexes));
  return [...hexes, ...played.flatMap((trail) => trail.hexes)];
}

/** @param {Review["mistakes"][number]} mistake */
function showMistake({ step }) {
  showStep(step, side);
  const hexes = show();
  // The walk often ends beside an enemy, who must be seen whole.
  if (hexes.length) board.camera.frameHexes(hexes.flatMap(neighbours), { most: 0.6 });
}

for (const [i, button] of buttons.entries()) {
  button.addEventListener("click", () => {
    showMistake(mistakes[i]);
    part(root, "board").scrollIntoView({ block: "nearest" });
  });
}
root.addEventListener("step", show);
if (location.hash) show();
else if (mistakes.length) showMistake(mistakes[0]);
else showStep(timeline.startOf(review.costliest_turn), side);
