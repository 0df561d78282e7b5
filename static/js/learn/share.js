/** Hands over the replay's address, which names the step and the fog. */

import { part } from "../shared/dom.js";
import { gettext } from "../shared/gettext.js";

const link = /** @type {HTMLInputElement} */ (part(document, "link"));

part(document, "share").addEventListener("click", async () => {
  link.value = new URL(part(document, "viewer").dataset.moment ?? "", location.href).href;
  link.hidden = false;
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    part(document, "shared").textContent = gettext("Copied. Anyone with this link can watch.");
  } catch {
    // There is no clipboard on plain http.
    part(document, "shared").textContent = gettext("Copy this link. Anyone who has it can watch.");
  }
});
