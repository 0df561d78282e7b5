/** Tells a page when to look again. A push is only a hint, so it also looks on a timer and on waking. */

const PING_MS = 5000;

/**
 * @param {() => Promise<void>} look Never runs twice at once. If it fails, the next look makes up for it.
 * @param {{everyMs: number, pushed: boolean}} options `pushed` listens for changes to the player's matches.
 */
export function watchChanges(look, { everyMs, pushed }) {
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
  if (pushed) listen(lookSoon);
}

/** The server greets each connection with a change, which covers whatever was missed. @param {() => void} onChange */
function listen(onChange) {
  let answered = true;
  function connect() {
    const opened = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/me/`);
    opened.addEventListener("message", ({ data }) => {
      answered = true;
      if (JSON.parse(data).type === "matches") onChange();
    });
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

/** @param {string} url */
export const fetchFresh = (url) =>
  fetch(url, { cache: "no-store", headers: { "X-Refresh": "1" }, signal: AbortSignal.timeout(20_000) });
