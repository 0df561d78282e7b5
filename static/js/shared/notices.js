/** The bell on every page: how much is new, and the list behind it. */

/** @import {News} from "./changes.js" */
/** @typedef {{id: number, kind: string, match: string | null, text: string, path: string, at: string, read: boolean}} Notice */
/** @typedef {{items: Notice[], turns: number}} Inbox */

import { refusalOf } from "./api-error.js";
import { showOnDevice } from "./app.js";
import { attention, isAttended } from "./attention.js";
import { watchChanges } from "./changes.js";
import { html, part } from "./dom.js";
import { formatNumber, gettext, interpolate, language, ngettext } from "./gettext.js";
import { callApi, sendToApi, UNHURRIED } from "./login.js";
import { serverNow } from "./server-time.js";

const EVERY_MS = 60_000;
/** The bell can wait, and when a round begins a whole class asks for it together with the boards. */
const WAIT_MS = 500;
const LOGGED_OUT = ["unauthorized", "login_changed"];
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

/** @param {string} at */
function ago(at) {
  const passed = serverNow() - Date.parse(at);
  const [unit, size] = UNITS.find(([, ms]) => passed >= ms) ?? [];
  return unit && size
    ? new Intl.RelativeTimeFormat(language()).format(-Math.floor(passed / size), unit)
    : gettext("just now");
}

/** @param {Notice} notice @param {boolean} isNew */
function rowFor({ text, path, at }, isNew) {
  const mark = isNew ? html("span", { class: "visually-hidden" }, gettext("(new)")) : "";
  const link = html(
    "a",
    { href: path, class: isNew ? "new" : "" },
    text,
    mark,
    html("time", { datetime: at }, ago(at)),
  );
  return html("li", {}, link);
}

/** @param {number} count */
function showCount(count) {
  const words = interpolate(ngettext("Notices: %(count)s new", "Notices: %(count)s new", count), { count });
  for (const bell of document.querySelectorAll(".bell")) {
    bell.ariaLabel = count ? words : gettext("Notices");
    Object.assign(bell.lastElementChild ?? {}, { hidden: !count, textContent: count ? formatNumber(count) : "" });
  }
}

/**
 * @param {Promise<unknown>} [mayFetch] The bell works at once, but nothing is fetched unasked before this.
 * @param {string} [here] This board's match.
 */
export function watchNotices(mayFetch = Promise.resolve(), here = undefined) {
  const dialog = /** @type {HTMLDialogElement} */ (part(document, "notices"));
  /** The notices that were unread when the list opened, which stay marked until it closes. @type {Set<number>} */
  const wereNew = new Set();
  let hasUnread = false;

  /** A match's page shows the news of all its notices, except an unopened chat. @param {Notice} notice */
  const isInSight = ({ match, kind, path }) =>
    dialog.open || (!!match && kind !== "chat" && path === location.pathname);

  /** @param {Inbox} inbox */
  function show({ items, turns }) {
    const unread = items.filter(({ read }) => !read);
    hasUnread = unread.length > 0;
    showCount(unread.length);
    showOnDevice(
      turns,
      unread.map(({ match, kind }) => match ?? kind),
    ).catch(() => {});
    const list = html(
      "ul",
      { "data-part": "notice-list" },
      ...items.map((one) => rowFor(one, !one.read || wereNew.has(one.id))),
    );
    if (!list.isEqualNode(part(dialog, "notice-list"))) part(dialog, "notice-list").replaceWith(list);
    part(dialog, "no-notices").hidden = items.length > 0;
  }

  async function fetchAndShow() {
    try {
      /** @type {Inbox} */
      const inbox = await callApi("/notices", dialog.open ? {} : UNHURRIED);
      const seen = isAttended() ? inbox.items.filter((notice) => !notice.read && isInSight(notice)) : [];
      for (const { id } of dialog.open ? seen : []) wereNew.add(id);
      show(seen.length ? await sendToApi("POST", "/notices/read", { ids: seen.map(({ id }) => id) }) : inbox);
    } catch (error) {
      if (LOGGED_OUT.includes(refusalOf(error).code)) show({ items: [], turns: 0 });
    }
  }

  /** @param {News} news */
  function matters({ cause, match }) {
    if (cause === "read") return hasUnread;
    // A board that is being watched shows its own turns, and marks their notices as read.
    return !here || match !== here || dialog.open || !isAttended();
  }

  mayFetch.then(() => {
    const look = watchChanges(fetchAndShow, EVERY_MS, { waitMs: WAIT_MS, matters });
    attention.addEventListener("change", look);
  });

  for (const bell of document.querySelectorAll(".bell")) {
    bell.addEventListener("click", () => {
      wereNew.clear();
      dialog.showModal();
      fetchAndShow();
    });
  }
  // A press beside the list lands on the dialog's backdrop.
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
}
