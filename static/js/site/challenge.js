/** Reloads a challenge's page once it is answered, and accepts the computer's challenge automatically. */

import { watchChanges } from "../shared/changes.js";
import { gettext } from "../shared/gettext.js";
import "./forms.js";
import { callApi } from "../shared/login.js";
import { setTitle, withSiteName } from "../shared/title.js";

const watched = document.querySelector("[data-watch]");
let leaving = false;

async function reloadIfAnswered() {
  /** @type {{status: string}} */
  const { status } = await callApi(`/matches/${watched?.getAttribute("data-watch")}`);
  if (status === "waiting" || leaving) return;
  // A hidden tab waits to be looked at, so that its title keeps the news.
  if (!document.hidden) location.reload();
  else
    setTitle(
      withSiteName(status === "playing" ? gettext("● Your match has begun") : gettext("The challenge is closed")),
    );
}

// A player's own answer is pushed to this page too, and a reload would cut off the page that it leads to.
document.addEventListener("submit", () => {
  leaving = true;
});
if (watched) watchChanges(reloadIfAnswered, 10_000);

// The commitment has reached this device, and only now is the nonce made.
const unasked = document.querySelector("[data-accept-unasked]");
if (unasked instanceof HTMLFormElement) unasked.requestSubmit();
