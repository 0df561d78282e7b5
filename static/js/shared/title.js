/** The tab's title: the page's own, unless there is news that cannot wait. */

let [own, urgent] = [document.title, ""];

function show() {
  document.title = urgent ? `${urgent} · Steal the Flag` : own;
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
