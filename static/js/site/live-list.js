/** Keeps "My matches", the lobby and tournaments fresh, by swapping in the list as the server would draw it now. */

import { watchChanges } from "../shared/changes.js";
import { callApi, PLAYER, socketAddress, UNHURRIED } from "../shared/login.js";
import { ReconnectingSocket } from "../shared/socket.js";
import { setTitle } from "../shared/title.js";

const TIMEOUT_MS = 20_000;
const LEAST_WAIT_MS = 500;
/** However many watch one list, together they then ask for it at most about 20 times a second. */
const WAIT_MS_A_VIEWER = 35;

const list = document.getElementById("live-list");
const everyMs = Number(list?.dataset.everySeconds) * 1000;

/** The markup without CSRF tokens, which differ in every rendering. @param {Element | null} drawn */
const contentOf = (drawn) => drawn?.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w*"/g, "");
let shown = contentOf(list);

/** @param {HTMLElement} list */
async function refresh(list) {
  if (!list.isConnected) return checkLogin();
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(location.href, { cache: "no-store", ...UNHURRIED, signal });
  // What the list was of has been deleted, and its names must not stay on a screen.
  if (response.status === 404) return location.reload();
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if ((page.body.dataset.player ?? "") !== PLAYER) return PLAYER ? checkLogin() : location.reload();
  const fresh = page.getElementById(list.id);
  if (!fresh || contentOf(fresh) === shown) return;
  shown = contentOf(fresh);

  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  list.replaceChildren(...fresh.childNodes);
  setTitle(page.title);
  [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** Any call to the API tells the page what has become of its login. @returns {Promise<void>} */
const checkLogin = () => callApi("/live");

/** For a list that many watch, which has a socket of its own. @param {HTMLElement} list @param {string} path */
function watchSharedList(list, path) {
  const waitMs = Math.max(LEAST_WAIT_MS, Number(list.dataset.viewers ?? 0) * WAIT_MS_A_VIEWER);
  const lookSoon = watchChanges(() => refresh(list), everyMs, { matters: ({ cause }) => !cause, waitMs });
  new ReconnectingSocket(() => socketAddress(path), {
    frame: ({ type }) => type === "matches" && lookSoon(),
    lost: lookSoon,
  }).start();
}

if (list?.dataset.socket) watchSharedList(list, list.dataset.socket);
else if (list) watchChanges(() => refresh(list), everyMs);
