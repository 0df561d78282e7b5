/** One side's table, joined to the site by the API and a socket. */

/** @import {MatchApi} from "./api.js" */
/** @import {Seen} from "./progress.js" */
/** @import {Game} from "../game/game.js" */
/** @import {GameEvent, Transport, View} from "../game/types.js" */

import { playerLabel } from "../game/labels.js";
import { other } from "../game/scene.js";
import { refusalOf } from "../shared/api-error.js";
import { attention, isAttended } from "../shared/attention.js";
import { part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { socketAddress, WAS_SUSPENDED } from "../shared/login.js";
import { notePlayedTurn, offerPush } from "../shared/push-offer.js";
import { serverNow } from "../shared/server-time.js";
import { setTitle, withSiteName } from "../shared/title.js";
import { Table } from "../table/table.js";
import { Chat } from "./chat.js";
import { showClock } from "./clock.js";
import { offerFinishing } from "./finish-turn.js";
import { MatchSocket } from "./match-socket.js";
import { keepNotes } from "./notes.js";
import { handleOffers } from "./offers.js";
import { offerPractice } from "./practice.js";
import { Progress } from "./progress.js";

const TURN_ICON = new URL("../../art/your-turn.svg", import.meta.url).href;
const CONNECTION_LOST = gettext("Connection lost. Trying again…");
/** A fetch that takes longer than this, with no socket either, counts as a lost connection. */
const SLOW_MS = 3000;

/** @param {HTMLElement} root @param {MatchApi} api @param {View} view @param {GameEvent[]} events @param {Seen} [seen] */
export function openTable(root, api, view, events, seen) {
  const socket = new MatchSocket(socketAddress(api.withSide(`/ws/matches/${view.id}/`)));
  /** @type {Transport} */
  const transport = {
    view: () => api.view(),
    events: (after) => api.events(after),
    plan: (child, via) => api.plan(child, via, view.aids),
    ...(view.aids && !WAS_SUSPENDED && api.aidRoutes),
    // Sending again after a dropped socket is safe: if the first got through, the second is stale.
    act: async (version, action) => (await socket.act(version, action)) ?? api.act(version, action),
  };
  // Two people at one device need no chat and no push, and nothing of either may be kept.
  const progress = seen && new Progress(api, seen);
  const table = new Table(root, { view, events, transport, watched: progress?.events });
  const { game } = table;
  const chat = progress ? new Chat(table, api, progress) : null;
  const notepad = progress && keepNotes(table, api);
  if (progress) {
    const noteWatched = () => isAttended() && progress.note({ events: table.playback.watched });
    table.addEventListener("shown", noteWatched);
    attention.addEventListener("change", noteWatched);
    progress.addEventListener("change", () => table.playback.watchedElsewhere(progress.events));
    offerFinishing(table);
    offerPushBetweenTurns(table);
  }
  handleOffers(table, api);
  if (view.practice) offerPractice(table, api, notepad);
  showTurnInTab(game);
  const tick = () => showClock(root, game.view, serverNow());
  setInterval(tick, 250);
  tick();
  stayUpToDate(table, socket, chat);
  return table;
}

/** @param {Table} table */
function offerPushBetweenTurns({ root, game }) {
  const place = part(root, "push-offer");
  function show() {
    const { you, to_move, result, players } = game.view;
    const hasPlayed = game.events.some((event) => event.type === "end_turn" && event.side === you);
    place.hidden = !hasPlayed || !!players[other(you)].computer || to_move === you || !!result;
    if (place.hidden) return;
    notePlayedTurn();
    offerPush(place, "bulletin");
  }
  game.addEventListener("change", show);
  show();
}

/** @param {Game} game */
function showTurnInTab(game) {
  const icon = /** @type {HTMLLinkElement} */ (document.getElementById("favicon"));
  const usualIcon = icon.href;
  function show() {
    const { result, annulled, to_move, you, players } = game.view;
    const [yours, opponent] = [!result && to_move === you, playerLabel(players[other(you)])];
    const ending = annulled ? gettext("Annulled against %(opponent)s") : gettext("Finished against %(opponent)s");
    const playing = yours ? gettext("● Your turn against %(opponent)s") : gettext("Waiting for %(opponent)s");
    const wanted = yours ? TURN_ICON : usualIcon;
    setTitle(withSiteName(interpolate(result ? ending : playing, { opponent })));
    if (icon.href !== wanted) icon.href = wanted;
  }
  game.addEventListener("change", show);
  show();
}

/** @param {Table} table @param {MatchSocket} socket @param {Chat | null} chat */
function stayUpToDate({ root, game }, socket, chat) {
  /** @param {string} trouble Empty when there is none. */
  function showTrouble(trouble) {
    part(root, "offline").hidden = !trouble;
    setText(part(root, "offline-words"), trouble);
  }

  /** A failed fetch is tried again at the next ping. @param {Promise<unknown>} fetching */
  async function succeeds(fetching) {
    try {
      await fetching;
      showTrouble("");
      return true;
    } catch (error) {
      const { code, message } = refusalOf(error);
      // A turn was taken back, perhaps on another device, and a reload leads to the match that replaced this one.
      if (code === "not_found" && game.view.practice) location.reload();
      // An ended login or a suspension gets no message here, because the page's banner tells of it.
      showTrouble({ offline: CONNECTION_LOST, unavailable: message, rate_limited: message }[code] ?? "");
      return false;
    }
  }

  socket.onVersion = (version) => version > game.view.version && succeeds(game.refresh(version));
  socket.onDetails = () => succeeds(Promise.all([game.refresh(), chat?.fetch()]));
  socket.onConnection = (connected) => {
    root.dataset.connected = String(connected);
    if (connected) return;
    // The fetch shows why there is no socket. Where sockets are blocked, these tries keep the page up to date.
    const slow = setTimeout(() => showTrouble(CONNECTION_LOST), SLOW_MS);
    socket.onDetails().finally(() => clearTimeout(slow));
  };
  socket.start();
}
