/** A page calls the API only as the player for whom it was drawn, and shows a banner when that login has changed. */

import { refusalOf } from "./api-error.js";
import { html, part } from "./dom.js";
import { gettext } from "./gettext.js";
import { fetchJson } from "./http.js";
import { setUrgentTitle } from "./title.js";

/** The logged-in player's id, or "" for a visitor. */
export const PLAYER = document.body.dataset.player ?? "";
export const WAS_SUSPENDED = "suspended" in document.body.dataset;

/** The code with which the site turns the player away, if it does. */
let refusedWith = WAS_SUSPENDED ? "forbidden" : "";
let isCleared = false;
// Calls are numbered, so that a slow answer from before a change of login is ignored.
let [sent, believed] = [0, 0];

/** @param {string} path */
export function socketAddress(path) {
  const address = new URL(path, location.origin.replace(/^http/, "ws"));
  address.searchParams.set("player", PLAYER);
  return address.href;
}

/** @template T @param {string} route @param {RequestInit} [request] @returns {Promise<T>} */
export async function callApi(route, request = {}) {
  const call = ++sent;
  try {
    /** @type {T} */
    const answer = await fetchJson(`/api/v1${route}`, {
      ...request,
      headers: { ...request.headers, "X-Player": PLAYER },
    });
    // A suspended player may still do a few things, so only a successful read shows that all is well.
    if (!request.body) noteLogin(call, "", "");
    return answer;
  } catch (error) {
    const { code, message } = refusalOf(error);
    const isSuspended = code === "forbidden" && !request.body;
    if (isSuspended || code === "unauthorized" || code === "login_changed") noteLogin(call, code, message);
    throw error;
  }
}

/** For what a page asks for by itself. A busy site answers it after what players are waiting for. */
export const UNHURRIED = { headers: { "X-Refresh": "1" } };

/** @template T @param {string} method @param {string} route @param {object} [body] @returns {Promise<T>} */
export function sendToApi(method, route, body, keepalive = false) {
  // The token is read each time, because logging in again in another tab changes it.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  return callApi(route, { method, keepalive, headers, body: body && JSON.stringify(body) });
}

/** @param {number} call @param {string} code @param {string} message */
function noteLogin(call, code, message) {
  if (call < believed) return;
  believed = call;
  if (code === refusedWith) return;
  refusedWith = code;
  const isPrivate = isCleared || !!document.querySelector("[data-private], [data-watch]");
  if (!code && isPrivate) return location.reload();
  part(document, "login-news").replaceChildren(code && bannerFor(code, message));
  if (code === "login_changed" || (code === "unauthorized" && isPrivate)) clearPage();
  if (code) part(document, "live-matches").replaceChildren();
  setUrgentTitle(
    { unauthorized: gettext("Logged out"), login_changed: gettext("Another player has logged in") }[code] ?? "",
  );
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
    return banner(
      "login-changed",
      gettext("Another player has logged in on this browser."),
      link("/matches/", gettext("My matches")),
    );
  }
  const login = `/accounts/login/?next=${encodeURIComponent(location.pathname + location.search)}`;
  return banner("logged-out", gettext("You are logged out."), link(login, gettext("Log in again")));
}

/** Removes the page's content, since whoever uses this browser now may be the opponent. */
function clearPage() {
  isCleared = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const words = gettext("It was for one player’s eyes only. It comes back when that player logs in again.");
  const card = html(
    "div",
    { class: "card cleared" },
    html("h1", {}, gettext("This page is put away")),
    html("p", {}, words),
  );
  document.querySelector("main")?.replaceChildren(card);
}
