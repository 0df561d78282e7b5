/** The match page. On a device that two people share, it opens with the curtain down. */

import { part } from "../shared/dom.js";
import { watchLiveMatches } from "../shared/live-matches.js";
import { MatchApi } from "./api.js";
import { playBehindCurtain } from "./curtain.js";
import { openTable } from "./open-table.js";

const BANNER_DELAY_MS = 1500;

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const root = part(document, "table");
const view = embedded("match-view");
const curtain = document.querySelector('[data-part="curtain"]');
const side = view.same_device ? (curtain?.getAttribute("data-side") ?? view.you) : null;
const api = new MatchApi(view.id, root.dataset.csrf ?? "", side);

if (curtain) playBehindCurtain(curtain, root, api);
else openTable(root, api, view, embedded("match-events"));
// The banner needs a second socket and a request, which would hold up the first drawing of the board.
setTimeout(() => watchLiveMatches(view.id), BANNER_DELAY_MS);
