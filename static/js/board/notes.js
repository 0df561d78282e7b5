/** A player's private notes, saved as they are typed. */

/** @import {MatchApi} from "./api.js" */
/** @import {Table} from "./table.js" */

import { reasonFor } from "./api.js";
import { part, setText } from "./dom.js";
import { recall, remember } from "./storage.js";

const PAUSE_MS = 600;
const RETRY_MS = 5000;

/** @param {Table} table @param {MatchApi} api */
export function keepNotes({ root, panel, view }, api) {
  const area = /** @type {HTMLTextAreaElement} */ (part(root, "notes"));
  const status = part(root, "notes-status");
  // Text that the site does not have yet is kept in the browser, so that a lost connection loses none.
  const key = `notes-${api.id}-${view.you}`;
  let [timer, unsaved, saving] = [0, false, false];

  async function save() {
    clearTimeout(timer);
    if (!unsaved || saving) return;
    const text = area.value;
    saving = true;
    try {
      await api.request("PUT", "/notes", { text }, true);
      unsaved = area.value !== text;
      if (!unsaved) remember(key, null);
      setText(status, unsaved ? "Saving…" : "Saved.");
      timer = setTimeout(save, PAUSE_MS);
    } catch (error) {
      setText(status, `Not saved yet. ${reasonFor(error)}`);
      timer = setTimeout(save, RETRY_MS);
    } finally {
      saving = false;
    }
  }

  async function load() {
    try {
      const { text } = await api.request("GET", "/notes");
      if (!unsaved && area.value !== text) area.value = text;
      area.disabled = false;
    } catch (error) {
      setText(status, reasonFor(error));
    }
  }

  area.addEventListener("input", () => {
    unsaved = true;
    remember(key, area.value);
    setText(status, "Saving…");
    clearTimeout(timer);
    timer = setTimeout(save, PAUSE_MS);
  });
  document.addEventListener("visibilitychange", save);
  panel.addEventListener("turn", () => panel.page === "notes" && !unsaved && load());

  const left = recall(key);
  if (left !== null) {
    Object.assign(area, { value: left, disabled: false });
    unsaved = true;
    save();
  }
}
