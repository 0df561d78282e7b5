/** The tab's title: the page's own, unless there is news that cannot wait. */

import { gettext, interpolate } from "./gettext.js";

let [own, urgent] = [document.title, ""];

/** @param {string} title */
export const withSiteName = (title) => interpolate(gettext("%(title)s · Steal the Flag"), { title });

function show() {
  document.title = urgent ? withSiteName(urgent) : own;
}

/** @param {string} title */
export function setTitle(title) {
  own = title;
  show();
}

/** @param {string} news Empty once it is over. */
export function setUrgentTitle(news) {
  urgent = news;
  show();
}
