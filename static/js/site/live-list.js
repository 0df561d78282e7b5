/** Keeps "My matches" and the lobby fresh, by swapping in the list as the server would draw it now. */

import { watchChanges } from "../shared/changes.js";
import { callApi, PLAYER } from "../shared/login.js";
import { setTitle } from "../shared/title.js";

const TIMEOUT_MS = 20_000;

const list = document.getElementById("live-list");

/** @param {HTMLElement} list */
async function refresh(list) {
  if (!list.isConnected) return checkLogin();
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(location.href, { cache: "no-store", headers: { "X-Refresh": "1" }, signal });
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if ((page.body.dataset.player ?? "") !== PLAYER) return PLAYER ? checkLogin() : location.reload();
  const fresh = page.getElementById(list.id);
  if (!fresh || fresh.isEqualNode(list)) return;

  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  list.replaceChildren(...fresh.childNodes);
  setTitle(page.title);
  [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** Any call to the API tells the page what has become of its login. @returns {Promise<void>} */
const checkLogin = () => callApi("/live");

if (list) watchChanges(() => refresh(list), Number(list.dataset.everySeconds) * 1000);
