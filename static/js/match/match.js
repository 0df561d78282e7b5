/** The match page. On a device that two people share, it opens with the curtain down. */

import "../shared/header.js";
import { pause } from "../field/playback.js";
import { part } from "../shared/dom.js";
import { watchLiveMatches } from "../shared/live-matches.js";
import { WAS_SUSPENDED } from "../shared/login.js";
import { watchNotices } from "../shared/notices.js";
import { renewPush } from "../shared/push.js";
import { MatchApi } from "./api.js";
import { playBehindCurtain } from "./curtain.js";
import { openTable } from "./open-table.js";
import { inheritDrafts } from "./practice.js";

const NEWS_DELAY_MS = 1500;

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const root = part(document, "table");
const view = embedded("match-view");
const curtain = document.querySelector('[data-part="curtain"]');
const side = curtain?.getAttribute("data-side") ?? (view.same_device ? view.you : null);
const api = new MatchApi(view.id, side);

const openBoard = () => openTable(root, api, view, embedded("match-events"), embedded("match-seen") ?? undefined);

if (curtain) playBehindCurtain(curtain, root, api);
else if (view.practice) inheritDrafts(view.id).then(openBoard);
else openBoard();
// The banner and the bell start late, because their socket and requests would hold up the board's first drawing.
const later = pause(NEWS_DELAY_MS);
later.then(() => watchLiveMatches(view.id));
if (!WAS_SUSPENDED) {
  watchNotices(later, view.id);
  later.then(renewPush);
}
