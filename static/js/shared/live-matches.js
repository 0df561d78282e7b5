/** Shows a banner on every page while one of the player's live matches is in progress. */

/** @typedef {{id: string, shown_opponent: string, waiting_on_you: boolean}} Summary */

import { watchChanges } from "./changes.js";
import { html, part } from "./dom.js";
import { gettext, interpolate } from "./gettext.js";
import { callApi } from "./login.js";
import { setUrgentTitle } from "./title.js";

const EVERY_MS = 30_000;

/** @param {Summary} match */
function bannerFor({ id, shown_opponent: opponent, waiting_on_you }) {
  const words = waiting_on_you
    ? interpolate(gettext("It is your turn in your live match against %(opponent)s."), { opponent })
    : interpolate(gettext("Your live match against %(opponent)s has begun."), { opponent });
  const link = html("a", { class: "button small primary", href: `/matches/${id}/` }, gettext("Go to the board"));
  return html("p", { class: "site-banner" }, html("span", {}, words), link);
}

/** Its requests also show an idle page that its login has changed. @param {string} [here] This board's match. */
export function watchLiveMatches(here) {
  const place = part(document, "live-matches");
  watchChanges(async () => {
    /** @type {{items: Summary[]}} */
    const { items } = await callApi("/live");
    const matches = items.filter(({ id }) => id !== here);
    const banners = html("div", {}, ...matches.map(bannerFor));
    // A screen reader would repeat an equal one.
    if (!banners.isEqualNode(place.firstChild)) place.replaceChildren(banners);
    const opponent = matches[0]?.shown_opponent;
    setUrgentTitle(opponent ? interpolate(gettext("● Live match against %(opponent)s"), { opponent }) : "");
  }, EVERY_MS);
}
