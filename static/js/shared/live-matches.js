/** Shows a banner on every page while one of the player's live matches is in progress, and then how it ended. */

/** @typedef {{id: string, shown_opponent: string, waiting_on_you: boolean, turn: number, deadline: string | null}} Summary */
/** @typedef {{you: string, counts: boolean, result: {winner: string | null, reason: string} | null}} Ending */

import { ping, watchChanges } from "./changes.js";
import { html, part, setText } from "./dom.js";
import { formatMinutes, gettext, interpolate } from "./gettext.js";
import { callApi, UNHURRIED } from "./login.js";
import { secondsUntil } from "./server-time.js";
import { setUrgentTitle } from "./title.js";

const EVERY_MS = 30_000;
const TICK_MS = 500;
const LAST_SECONDS = 3;

/** @param {Summary} match */
function bannerFor({ id, shown_opponent: opponent, waiting_on_you, turn }) {
  let words = gettext("It is your turn in your live match against %(opponent)s.");
  if (!waiting_on_you) {
    words =
      turn > 1
        ? gettext("%(opponent)s is to move in your live match.")
        : gettext("Your live match against %(opponent)s has begun.");
  }
  return html(
    "p",
    { class: "site-banner" },
    html("span", {}, interpolate(words, { opponent })),
    html("span", { class: "time-left", role: "timer", "aria-live": "off", "data-match": id }),
    html("a", { class: "button small primary", href: `/matches/${id}/` }, gettext("Go to the board")),
  );
}

/** @param {Ending} ending */
function wordsFor({ you, counts, result }) {
  if (!counts) return gettext("Your live match against %(opponent)s was called off.");
  if (!result?.winner) return gettext("Your live match against %(opponent)s ended in a draw.");
  if (result.winner === you) return gettext("You won your live match against %(opponent)s.");
  return result.reason === "timeout"
    ? gettext("Your time ran out, and you lost your live match against %(opponent)s.")
    : gettext("You lost your live match against %(opponent)s.");
}

/** @param {Summary} match @param {Ending} ending */
function lastBannerFor({ id, shown_opponent: opponent }, ending) {
  const dismiss = html("button", { class: "button small quiet" }, gettext("Dismiss"));
  const banner = html(
    "p",
    { class: "site-banner" },
    html("span", {}, interpolate(wordsFor(ending), { opponent })),
    html("a", { class: "button small", href: `/matches/${id}/` }, gettext("Look")),
    dismiss,
  );
  dismiss.addEventListener("click", () => banner.remove());
  return banner;
}

/** Its requests also tell an idle page that its login has changed. @param {string} [here] This board's match. */
export function watchLiveMatches(here) {
  const place = part(document, "live-matches");
  const [running, ended] = [html("div", {}), html("div", {})];
  /** @type {Summary[]} */
  let matches = [];
  let drawn = "";

  function showTimes() {
    for (const match of matches) {
      const face = running.querySelector(`[data-match="${match.id}"]`);
      if (face) setText(face, formatMinutes(secondsUntil(match.deadline)));
    }
  }

  /** @param {Summary[]} items */
  async function show(items) {
    const over = matches.filter(({ id }) => !items.some((item) => item.id === id));
    const endings = await Promise.all(over.map(async (one) => lastBannerFor(one, await callApi(`/matches/${one.id}`))));
    matches = items.filter(({ id }) => id !== here);
    const banners = matches.map(bannerFor);
    // Unchanged banners are not redrawn, because a screen reader would repeat them.
    const wanted = banners.map(({ outerHTML }) => outerHTML).join();
    if (wanted !== drawn) running.replaceChildren(...banners);
    if (wanted !== drawn || endings.length) ended.replaceChildren(...endings);
    drawn = wanted;
    if (!running.isConnected) place.replaceChildren(ended, running);
    showTimes();
    const opponent = matches[0]?.shown_opponent;
    setUrgentTitle(opponent ? interpolate(gettext("● Live match against %(opponent)s"), { opponent }) : "");
  }

  const look = watchChanges(async () => show((await callApi("/live", here ? UNHURRIED : {})).items), EVERY_MS, {
    matters: ({ cause, match }) => !cause || (cause === "turn" && matches.some(({ id }) => id === match)),
  });
  setInterval(() => {
    showTimes();
    // Ping as time runs out, because the site delays a timeout while the page may have been cut off.
    if (matches.some((match) => match.waiting_on_you && secondsUntil(match.deadline) <= LAST_SECONDS)) ping();
  }, TICK_MS);
  // Poll as time runs out, because no frame tells this page of time that an outage gives back.
  setInterval(
    () => matches.some((match) => secondsUntil(match.deadline) <= LAST_SECONDS) && look(),
    LAST_SECONDS * 1000,
  );
}
