/** Calls the player to a two-minute match, from whatever page is open. */

/** @typedef {{id: string, opponent: string, waiting_on_you: boolean}} Summary */

import { watchChanges } from "./changes.js";
import { html, part } from "./dom.js";
import { callApi } from "./login.js";
import { setUrgentTitle } from "./title.js";

const EVERY_MS = 30_000;

/** @param {Summary} match */
function bannerFor({ id, opponent, waiting_on_you }) {
  const words = waiting_on_you
    ? `It is your turn in your two-minute match against ${opponent}.`
    : `Your two-minute match against ${opponent} has begun.`;
  const link = html("a", { class: "button small primary", href: `/matches/${id}/` }, "Go to the board");
  return html("p", { class: "site-banner" }, html("span", {}, words), link);
}

/** Its calls are also how a quiet page learns that its login has changed. @param {string} [here] This board's match. */
export function watchLiveMatches(here) {
  const place = part(document, "live-matches");
  watchChanges(async () => {
    /** @type {{items: Summary[]}} */
    const { items } = await callApi("/live");
    const matches = items.filter(({ id }) => id !== here);
    const banners = html("div", {}, ...matches.map(bannerFor));
    // A screen reader would repeat an equal one.
    if (!banners.isEqualNode(place.firstChild)) place.replaceChildren(banners);
    setUrgentTitle(matches.length ? `● Live match against ${matches[0].opponent}` : "");
  }, EVERY_MS);
}
