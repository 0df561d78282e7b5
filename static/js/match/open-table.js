/** One side's table, joined to the site by the API and a socket. */

/** @import {MatchApi} from "./api.js" */
/** @import {Seen} from "./progress.js" */
/** @import {GameEvent, View} from "../game/types.js" */

import { playerLabel } from "../game/labels.js";
import { actedUpTo, other } from "../game/scene.js";
import { refusalOf } from "../shared/api-error.js";
import { countTurn } from "../shared/app.js";
import { attention, isAttended } from "../shared/attention.js";
import { part, setText } from "../shared/dom.js";
import { gettext, interpolate } from "../shared/gettext.js";
import { socketAddress } from "../shared/login.js";
import { notePlayedTurn, offerPush } from "../shared/push-offer.js";
import { secondsUntil, serverNow } from "../shared/server-time.js";
import { setTitle, withSiteName } from "../shared/title.js";
import { Table } from "../table/table.js";
import { Chat } from "./chat.js";
import { showClock } from "./clock.js";
import { offerFinishing } from "./finish-turn.js";
import { showWhoIsHere } from "./here-now.js";
import { MatchSocket } from "./match-socket.js";
import { offerNextMatch } from "./next-match.js";
import { keepNotes } from "./notes.js";
import { handleOffers } from "./offers.js";
import { offerOrders } from "./orders.js";
import { offerPractice } from "./practice.js";
import { Progress } from "./progress.js";
import { showRewards } from "./rewards.js";
import { showScore } from "./score.js";
import { showTips } from "./tips.js";
import { transportOf } from "./transport.js";

const TURN_ICON = new URL("../../art/your-turn.svg", import.meta.url).href;
const CONNECTION_LOST = gettext("Connection lost. Trying again…");
/** A fetch that takes longer than this, with no socket either, counts as a lost connection. */
const SLOW_MS = 3000;
const LAST_SECONDS = 3;
const LAST_PINGS_MS = 500;

/** @param {HTMLElement} root @param {MatchApi} api @param {View} view @param {GameEvent[]} events @param {Seen} [seen] */
export function openTable(root, api, view, events, seen) {
  /** @type {MatchSocket} */
  const socket = new MatchSocket(() =>
    socketAddress(api.withSide(`/ws/matches/${view.id}/?after=${game.view.version}`)),
  );
  const transport = transportOf(api, socket, !!view.aids);
  // Two people at one device need no chat and no push, and nothing of either may be kept.
  const progress = seen && new Progress(api, socket, seen);
  const table = new Table(root, { view, events, transport, watched: progress?.events });
  const { game } = table;
  const chat = progress ? new Chat(table, api, progress) : null;
  const notepad = progress && keepNotes(table, api);
  if (progress) {
    const noteWatched = () => {
      const { watched } = table.playback;
      // The site knows that a player has seen his own moves.
      if (isAttended()) progress?.note({ events: watched > actedUpTo(view.you, game.events) ? watched : 0 });
    };
    table.addEventListener("shown", noteWatched);
    attention.addEventListener("change", noteWatched);
    progress.addEventListener("change", () => table.playback.watchedElsewhere(progress.events));
    offerFinishing(table);
    offerOrders(table, api);
    showScore(table);
    showWhoIsHere(table, progress);
    offerPushBetweenTurns(table);
    offerNextMatch(table);
    showRewards(table);
    showTips(table);
  }
  handleOffers(table, api);
  if (view.practice) offerPractice(table, api, notepad);
  showTurnInTab(table);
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

/** @param {Table} table */
function showTurnInTab(table) {
  const { game } = table;
  const icon = /** @type {HTMLLinkElement} */ (document.getElementById("favicon"));
  const usualIcon = icon.href;
  let wasYours = game.view.to_move === game.view.you && !game.view.result;
  function show() {
    const { result, annulled, to_move, you, players } = game.view;
    // The title must not give away how a playback ends.
    if (result && table.playing) return;
    const [yours, opponent] = [!result && to_move === you, playerLabel(players[other(you)])];
    const ending = annulled ? gettext("Annulled against %(opponent)s") : gettext("Finished against %(opponent)s");
    const playing = yours ? gettext("● Your turn against %(opponent)s") : gettext("Waiting for %(opponent)s");
    const wanted = yours ? TURN_ICON : usualIcon;
    setTitle(withSiteName(interpolate(result ? ending : playing, { opponent })));
    if (icon.href !== wanted) icon.href = wanted;
    if (yours !== wasYours && !game.view.same_device) countTurn(yours ? 1 : -1);
    wasYours = yours;
  }
  table.addEventListener("shown", show);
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

  socket.onView = (view) => JSON.stringify(view) === JSON.stringify(game.view) || succeeds(game.accept(view));
  socket.onVersion = (version) => version > game.view.version && succeeds(game.refresh(version));
  socket.onChat = async () => !chat || succeeds(chat.fetch());
  socket.onGap = () => succeeds(Promise.all([game.refresh(), chat?.fetch()]));
  socket.onConnection = (connected) => {
    root.dataset.connected = String(connected);
    if (connected) return;
    // The fetch shows why there is no socket. Where sockets are blocked, these tries keep the page up to date.
    const slow = setTimeout(() => showTrouble(CONNECTION_LOST), SLOW_MS);
    socket.onGap().finally(() => clearTimeout(slow));
  };
  socket.start();
  // Ping as time runs out, because the site delays a timeout while the page may have been cut off.
  setInterval(() => {
    const { to_move, you, clock } = game.view;
    if (to_move === you && secondsUntil(clock?.deadline ?? null) <= LAST_SECONDS) socket.ping();
  }, LAST_PINGS_MS);
}
