/** A page belongs to the player for whom it was drawn. It calls the site in that name only, and says when it cannot. */

import { html, part } from "./dom.js";
import { fetchJson, refusalOf } from "./http.js";
import { setUrgentTitle } from "./title.js";

/** Empty for a visitor. */
export const PLAYER = document.body.dataset.player ?? "";
export const WAS_SUSPENDED = "suspended" in document.body.dataset;

/** The code with which the site turns the player away, if it does. */
let lapse = WAS_SUSPENDED ? "forbidden" : "";
let isCleared = false;
// They count calls, so that a slow answer from before a change of login is not believed.
let [sent, believed] = [0, 0];

/** @param {string} path */
export const socketAddress = (path) => `${location.origin.replace(/^http/, "ws")}${path}?player=${PLAYER}`;

/** @template T @param {string} route @param {RequestInit} [request] @returns {Promise<T>} */
export async function callApi(route, request = {}) {
  const call = ++sent;
  try {
    /** @type {T} */
    const answer = await fetchJson(`/api/v1${route}`, {
      ...request,
      headers: { ...request.headers, "X-Player": PLAYER },
    });
    // A suspended player may still do a few things, so only reading tells.
    if (!request.body) learn(call, "", "");
    return answer;
  } catch (error) {
    const { code, message } = refusalOf(error);
    const isSuspended = code === "forbidden" && !request.body;
    if (isSuspended || code === "unauthorized" || code === "login_changed") learn(call, code, message);
    throw error;
  }
}

/** @param {number} call @param {string} code @param {string} message */
function learn(call, code, message) {
  if (call < believed) return;
  believed = call;
  if (code === lapse) return;
  lapse = code;
  const isPrivate = isCleared || !!document.querySelector("[data-private], [data-watch]");
  if (!code && isPrivate) return location.reload();
  part(document, "login-news").replaceChildren(code && bannerFor(code, message));
  if (code === "login_changed" || (code === "unauthorized" && isPrivate)) clearPage();
  if (code) part(document, "live-matches").replaceChildren();
  setUrgentTitle({ unauthorized: "Logged out", login_changed: "Another player has logged in" }[code] ?? "");
}

/** @param {string} code @param {string} message */
function bannerFor(code, message) {
  /** @param {string} name @param {string} words @param {...Node} link */
  const banner = (name, words, ...link) =>
    html("p", { class: "site-banner alarm", "data-part": name }, html("span", {}, words), ...link);
  /** @param {string} href @param {string} words */
  const link = (href, words) => html("a", { class: "button small", href }, words);
  if (code === "forbidden") return banner("suspended", message);
  if (code === "login_changed") {
    return banner("login-changed", "Another player has logged in on this browser.", link("/matches/", "My matches"));
  }
  const login = `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
  return banner("logged-out", "You are logged out.", link(login, "Log in again"));
}

/** Whoever sits here now may be the opponent. */
function clearPage() {
  isCleared = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const words = "It was for one player’s eyes only. It comes back when that player logs in again.";
  const card = html("div", { class: "card cleared" }, html("h1", {}, "This page is put away"), html("p", {}, words));
  document.querySelector("main")?.replaceChildren(card);
}
