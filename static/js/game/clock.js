/** The time left for the turn, in words. It has no DOM. */

/** @import {View} from "./types.js" */

import { formatMinutes, gettext, interpolate, language, pgettext, unbroken } from "../shared/gettext.js";
import { playerLabel } from "./labels.js";
import { other } from "./scene.js";

/** "2 d 5 h", "3 h 20 min" or "1:05". @param {number} seconds */
export function timeLeft(seconds) {
  const [days, hours, minutes] = [86400, 3600, 60].map((unit) => Math.floor(seconds / unit));
  // Translators: Days and hours, as short as possible.
  if (days) return unbroken(interpolate(gettext("%(days)s d %(hours)s h"), { days, hours: hours % 24 }));
  // Translators: Hours and minutes, as short as possible.
  if (hours) return unbroken(interpolate(gettext("%(hours)s h %(minutes)s min"), { hours, minutes: minutes % 60 }));
  return formatMinutes(seconds);
}

/** What the clock itself shows. @param {View} view @param {number} now The server's time, in ms. */
export function clockFace({ clock, result, to_move, you }, now) {
  if (!result && clock?.paused) return { text: pgettext("clock", "on vacation"), urgent: false };
  if (result || !clock?.deadline) return { text: "", urgent: false };
  const seconds = Math.max(0, Math.ceil((Date.parse(clock.deadline) - now) / 1000));
  return { text: timeLeft(seconds), urgent: to_move === you && seconds < (clock.seconds ?? 0) / 5 };
}

/**
 * The faces to the left and right of the turn's number. With banks, they are yours and your opponent's.
 * @param {View} view @param {number} now
 */
export function clockFaces(view, now) {
  const { clock, result, to_move, you } = view;
  const running = { ...clockFace(view, now), runs: !!clock?.banks };
  const waiting = { text: "", urgent: false, runs: false };
  if (!clock?.banks || result) return [waiting, running];
  waiting.text = timeLeft(clock.banks[other(to_move)]);
  return to_move === you ? [running, waiting] : [waiting, running];
}

/** @param {View} view */
export function describeDeadline({ clock, result, to_move, you, players }) {
  if (result) return "";
  const [mine, name] = [to_move === you, playerLabel(players[to_move])];
  if (clock?.paused) {
    const words = mine
      ? gettext("Your clock is stopped for a vacation.")
      : gettext("%(name)s’s clock is stopped for a vacation.");
    return interpolate(words, { name });
  }
  if (clock?.calls_off_at) {
    const words = gettext("This match is called off unless the turn is played by %(date)s.");
    return interpolate(words, { date: inFull(new Date(clock.calls_off_at)) });
  }
  if (!clock?.deadline) return clock?.seconds ? "" : gettext("This match has no clock.");
  const words = mine ? gettext("Your turn must end by %(date)s.") : gettext("%(name)s’s turn must end by %(date)s.");
  return interpolate(words, { name, date: inFull(new Date(clock.deadline)) });
}

/** @type {Intl.DateTimeFormat | undefined} */
let dates;

/** @param {Date} date */
function inFull(date) {
  dates ??= new Intl.DateTimeFormat(language(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return dates.format(date);
}
