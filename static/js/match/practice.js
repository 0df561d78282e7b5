/** What only a practice match has: hints, and taking a turn back. */

/** @import {MatchApi} from "./api.js" */
/** @import {Notepad} from "./notepad.js" */
/** @import {Table} from "../table/table.js" */
/** @import {Action, GameEvent, Hex} from "../game/types.js" */

import { drawAdvice } from "../field/advised.js";
import { READABLE_ZOOM } from "../field/camera.js";
import { same } from "../game/hex.js";
import { hexesToLookAt } from "../game/look.js";
import { part } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";
import { makeNonce } from "../shared/nonce.js";
import { recallAll, remember } from "../shared/storage.js";
import { onSlowPress } from "./offers.js";

const LOOKUP_MS = 5000;

/** @param {Table} table @param {MatchApi} api @param {Notepad} [notepad] */
export function offerPractice(table, api, notepad) {
  const { root, board, status, game } = table;
  let hintedVersion = 0;
  /** A hint with several steps: its first, and how things stood. @type {{step: Action, version: number, known: number} | undefined} */
  let unfinished;

  const advised = hexesToLookAt(location.hash, table.view.field.rows);
  if (advised.length) {
    history.replaceState(null, "", location.pathname + location.search);
    // The table moves the camera once more after this event.
    const look = () => queueMicrotask(() => board.camera.frameHexes(advised, { most: READABLE_ZOOM }));
    table.addEventListener("shown", look, { once: true });
  }

  onSlowPress(table, "ask-hint", async () => {
    status.say(gettext("The coach is thinking…"));
    /** @type {{version: number, actions: Action[], starts: (Hex | null)[], text: string}} */
    const hint = await api.request("GET", "/hint");
    if (hint.version !== table.view.version || !table.mayAct) return;
    hintedVersion = hint.version;
    const hexes = drawAdvice(board, hint.actions, hint.starts);
    if (hexes.length) board.camera.frameHexes(hexes, { most: board.camera.zoom });
    // A tap on the line's end would plan the cheapest way there, which is seldom the coach's.
    const [first, second] = hint.actions;
    unfinished = second && { step: first, version: hint.version, known: game.events.length };
    if (first?.type === "move") table.planner.follow(String(first.child), /** @type {Hex[]} */ (first.path));
    status.say(hint.text);
  });
  async function takeBack() {
    const { version } = game.view;
    // Save the notes and pins first, because the new match copies only what the site has.
    await Promise.all([notepad?.flush(), table.aids.saved]);
    const { id } = await api.request("POST", "/take-back", { version, nonce: makeNonce() });
    location.replace(`/matches/${id}/`);
  }
  for (const name of ["take-back", "undo-loss"]) onSlowPress(table, name, takeBack);

  table.addEventListener("drawn", () => {
    part(root, "practice").hidden = !table.mayAct;
    const { result, you } = table.view;
    part(root, "undo-loss").hidden = !result?.winner || result.winner === you;
    if (!hintedVersion || (table.mayAct && hintedVersion === table.view.version)) return;
    hintedVersion = 0;
    drawAdvice(board, []);
  });
  // Whoever has taken a hint's first step is given the rest, which allows for what that step has shown.
  table.addEventListener("shown", () => {
    if (!unfinished || table.view.version === unfinished.version) return;
    const { step, known } = unfinished;
    unfinished = undefined;
    if (table.mayAct && game.events.slice(known).some((event) => completes(event, step)))
      part(root, "ask-hint").click();
  });
}

/** @param {GameEvent} event @param {Action} step */
function completes(event, { type, child, path, bonus }) {
  if (event.type === "bonus") return event.bonus === bonus;
  if (event.type !== "step") return event.type === type;
  return event.child === child && same(event.at, /** @type {Hex[] | undefined} */ (path)?.at(-1));
}

/**
 * Moves unsaved notes over from any match that this one replaced. Taking a turn back makes a new match, and the old
 * one's address then redirects here.
 * @param {string} id
 */
export async function inheritDrafts(id) {
  const inherit = async (/** @type {[string, string]} */ [key, draft]) => {
    const old = key.match(/^notes-(.+?)-(?:red|blue)-/)?.[1];
    if (!old || old === id) return;
    const { url } = await fetch(`/matches/${old}/`, { method: "HEAD", signal: AbortSignal.timeout(LOOKUP_MS) });
    if (!url.endsWith(`/matches/${id}/`)) return;
    remember(key.replace(old, id), draft);
    remember(key, null);
  };
  await Promise.allSettled(recallAll("notes-").map(inherit));
}
