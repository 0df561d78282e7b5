/** Keeps "My matches" and the lobby fresh, by swapping in the list as the server would draw it now. */

import { fetchFresh, watchChanges } from "./changes.js";

const list = document.getElementById("live-list");

/** @param {HTMLElement} list */
async function refresh(list) {
  const response = await fetchFresh(location.href);
  // The login has ended.
  if (response.redirected) return location.reload();
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.getElementById(list.id);
  if (!fresh || fresh.isEqualNode(list)) return;

  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("href") : null;
  list.replaceChildren(...fresh.childNodes);
  document.title = page.title;
  [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

if (list) {
  const pushed = "pushed" in list.dataset;
  watchChanges(() => refresh(list), { pushed, everyMs: pushed ? 30_000 : 5000 });
}
