/** The two players' score so far, and what the match did to the rating. */

/** @import {Table} from "../table/table.js" */

import { part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";

/** @param {number | null} change @param {boolean} wasExpected */
function describeRating(change, wasExpected) {
  if (change === null) return wasExpected ? gettext("This match did not change the ratings.") : "";
  // The isolate keeps the sign before the number in Arabic.
  const signed = `\u2066${change < 0 ? "−" : "+"}${Math.abs(change)}\u2069`;
  return interpolate(gettext("Your rating: %(change)s."), { change: signed });
}

/** @param {Table} table */
export function showScore(table) {
  const line = table.root.querySelector('[data-part="score"]');
  if (!(line instanceof HTMLElement)) return;
  const show = () => {
    // The score must not give away how a playback ends.
    if (table.playing) return;
    const { counts, players, rated, result, you } = table.view;
    const [won, drawn, lost] = [line.dataset.won, line.dataset.drawn, line.dataset.lost].map(Number);
    const score = { won, drawn, lost };
    if (counts && result) score[result.winner === you ? "won" : result.winner ? "lost" : "drawn"]++;
    const words = score.drawn
      ? gettext("Your score against this player: %(won)s won, %(drawn)s drawn, %(lost)s lost.")
      : gettext("Your score against this player: %(won)s won, %(lost)s lost.");
    line.hidden = !(won + drawn + lost);
    for (const place of [line, part(table.root, "final-score")])
      setText(place, line.hidden ? "" : interpolate(words, score));
    setText(part(table.root, "rating-change"), describeRating(players[you].rating_change ?? null, !!(rated && counts)));
  };
  table.addEventListener("shown", show);
  show();
}
