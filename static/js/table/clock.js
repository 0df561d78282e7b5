/** The time left for the turn. */

/** @import {View} from "../game/types.js" */

import { count } from "../game/words.js";
import { part, setText } from "../shared/dom.js";

/** "2 d 5 h", "3 h 20 min" or "1:05". @param {number} seconds */
export function timeLeft(seconds) {
  const [days, hours, minutes] = [86400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  if (days) return `${days} d ${hours % 24} h`;
  return hours ? `${hours} h ${minutes % 60} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

/** "1 day" or "30 seconds". @param {number} seconds */
export function span(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [name, length] = units.find(([, length]) => seconds % length === 0) ?? ["second", 1];
  return count(seconds / length, name);
}

/** @param {HTMLElement} root @param {View} view @param {number} now The server's time, in ms. */
export function showClock(root, { clock, result, to_move, you, players }, now) {
  const [face, words] = [part(root, "clock"), part(root, "deadline")];
  const mover = to_move === you ? "Your" : `${players[to_move].name}’s`;
  let [short, long, urgent] = ["", result || clock?.seconds ? "" : "This match has no clock.", false];
  if (!result && clock?.paused) [short, long] = ["on vacation", `${mover} clock is stopped for a vacation.`];
  else if (!result && clock?.deadline) {
    const deadline = new Date(clock.deadline);
    const seconds = Math.max(0, Math.ceil((deadline.getTime() - now) / 1000));
    short = timeLeft(seconds);
    // The first date in full stalls a slow phone, so it waits until someone can read it.
    if (face.matches(":hover") || !words.closest("[hidden]")) long = `${mover} turn must end by ${inFull(deadline)}.`;
    urgent = to_move === you && seconds < (clock.seconds ?? 0) / 5;
  }
  setText(face, short);
  setText(words, long);
  if (face.title !== long) face.title = long;
  face.classList.toggle("urgent", urgent);
}

/** @type {Intl.DateTimeFormat | undefined} */
let dates;

/** @param {Date} date */
function inFull(date) {
  dates ??= new Intl.DateTimeFormat("en-GB", DATE);
  return dates.format(date);
}

/** @type {Intl.DateTimeFormatOptions} */
const DATE = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
};
