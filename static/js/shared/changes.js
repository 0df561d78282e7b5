/** Tells a page when to fetch its content again: when the socket says so, on a timer, and when the tab comes back. */

import { isAttended } from "./attention.js";
import { PLAYER, socketAddress, WAS_SUSPENDED } from "./login.js";
import { ReconnectingSocket } from "./socket.js";

/** Why the site has sent a frame. With no cause, anything may have changed. @typedef {{cause?: "turn" | "notices" | "read", match?: string}} News */

/** One change often brings several frames, which then share a look. */
const GATHERING_MS = 40;

/** All that a page watches shares one socket. @type {((news: News) => void)[]} */
const watchers = [];
/** @type {ReconnectingSocket<News & {type: string}> | undefined} */
let socket;

/** Pings at once, to tell the site before the next regular ping that this page is still there. */
export const ping = () => socket?.send({ type: "ping" });

/**
 * @param {() => Promise<void>} look Never runs twice at once. If it fails, the next look makes up for it.
 * @param {number} everyMs
 * @param {object} [options]
 * @param {(news: News) => boolean} [options.matters] Whether a frame is a reason to look.
 * @param {number} [options.waitMs] How long changes gather before a look, at least.
 * @returns {() => void} Makes it look, if the page is visible.
 */
export function watchChanges(look, everyMs, { matters = () => true, waitMs = GATHERING_MS } = {}) {
  let [looking, again, isDue] = [false, false, false];
  async function lookNow() {
    [again, isDue] = [true, false];
    if (looking) return;
    looking = true;
    while (again) {
      again = false;
      await look().catch(() => {});
    }
    looking = false;
  }
  function lookSoon() {
    // The random part keeps all the pages that watch one thing from asking at the same moment.
    if (!isDue) setTimeout(lookNow, waitMs * (1 + Math.random()));
    isDue = true;
  }
  const lookIfVisible = () => document.hidden || lookNow();

  setInterval(lookIfVisible, everyMs);
  document.addEventListener("visibilitychange", lookIfVisible);
  addEventListener("online", lookIfVisible);
  if (!watchers.length && PLAYER && !WAS_SUSPENDED) listen();
  watchers.push((news) => matters(news) && lookSoon());
  return () => document.hidden || lookSoon();
}

/** @param {News} [news] */
function tellWatchers(news = {}) {
  for (const watcher of watchers) watcher(news);
}

function listen() {
  socket = new ReconnectingSocket(() => socketAddress("/ws/me/?causes=true"), {
    // The server sends this frame on each new connection too, which covers whatever was missed.
    frame: (frame) => frame.type === "matches" && tellWatchers(frame),
    // Fetching shows why the socket closed, and keeps the page up to date where sockets are blocked.
    lost: tellWatchers,
    withPing: () => ({ attended: isAttended() }),
  });
  socket.start();
}
