/** Tells a page when to look again. A push is only a hint, so it also looks on a timer and on waking. */

import { PLAYER, socketAddress, WAS_SUSPENDED } from "./login.js";

const PING_MS = 5000;

/** All that a page watches shares one socket. @type {(() => void)[]} */
const watchers = [];

/**
 * @param {() => Promise<void>} look Never runs twice at once. If it fails, the next look makes up for it.
 * @param {number} everyMs
 */
export function watchChanges(look, everyMs) {
  let [looking, again] = [false, false];
  async function lookSoon() {
    again = true;
    if (looking) return;
    looking = true;
    while (again) {
      again = false;
      await look().catch(() => {});
    }
    looking = false;
  }
  const lookIfVisible = () => document.hidden || lookSoon();

  setInterval(lookIfVisible, everyMs);
  document.addEventListener("visibilitychange", lookIfVisible);
  addEventListener("online", lookIfVisible);
  if (!watchers.length && PLAYER && !WAS_SUSPENDED) listen();
  watchers.push(lookSoon);
}

function tellWatchers() {
  for (const lookSoon of watchers) lookSoon();
}

/** The server greets each connection with a change, which covers whatever was missed. */
function listen() {
  let answered = true;
  function connect() {
    const opened = new WebSocket(socketAddress("/ws/me/"));
    opened.onmessage = ({ data }) => {
      answered = true;
      if (JSON.parse(data).type === "matches") tellWatchers();
    };
    // Looking shows why it closed, and keeps the page up to date where sockets are blocked.
    opened.onclose = tellWatchers;
    return opened;
  }
  let socket = connect();
  setInterval(() => {
    if (socket.readyState === WebSocket.CONNECTING) return;
    if (socket.readyState === WebSocket.OPEN && answered) {
      answered = false;
      socket.send('{"type": "ping"}');
    } else {
      socket.close();
      socket = connect();
    }
  }, PING_MS);
}
