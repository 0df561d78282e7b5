/** What the site's forms need from the device. Every form also works without it. */

import { gettext } from "../shared/gettext.js";
import { makeNonce } from "../shared/nonce.js";
import { offerTimeZone } from "./time-zone.js";

const DOUBLE_CLICK_MS = 2000;
/** @type {WeakMap<HTMLFormElement, number>} */
const sentAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  // A double click must not make two matches.
  if (event.timeStamp - (sentAt.get(form) ?? -Infinity) < DOUBLE_CLICK_MS) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  const nonce = form.elements.namedItem("nonce");
  if (nonce instanceof HTMLInputElement) nonce.value = makeNonce();
});

for (const button of document.querySelectorAll("[data-copy]")) {
  const field = document.getElementById(button.getAttribute("data-copy") ?? "");
  if (!(field instanceof HTMLInputElement)) continue;
  button.addEventListener("click", async () => {
    field.select();
    // Browsers keep the clipboard API from plain HTTP, which is how a home network is served.
    const copied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    // Translators: What a copy button says once it is pressed. The link is only selected if it cannot be copied.
    button.textContent = copied || document.execCommand("copy") ? gettext("Copied") : gettext("Selected");
  });
}

for (const button of document.querySelectorAll("[data-share]")) {
  const invitation = { title: gettext("Play Steal the Flag with me"), url: button.getAttribute("data-share") ?? "" };
  button.toggleAttribute("hidden", !navigator.share);
  // `share` rejects when the player closes the sheet, which is no error.
  button.addEventListener("click", () => navigator.share(invitation).catch(() => {}));
}

for (const button of document.querySelectorAll("[data-tick-all]")) {
  button.addEventListener("click", () => {
    for (const box of button.closest("form")?.querySelectorAll("input") ?? []) box.checked = true;
  });
}

const newMatch = document.querySelector(".new-match");
if (newMatch instanceof HTMLFormElement) suggestClock(newMatch);

/** Until the player picks a clock himself, a casual match with a friend has none, and any other three days. @param {HTMLFormElement} form */
function suggestClock(form) {
  let isChosen = !!form.querySelector(".errorlist");
  form.addEventListener("change", ({ target }) => {
    const [data, clock] = [new FormData(form), form.elements.namedItem("clock")];
    if (!(target instanceof HTMLInputElement) || !(clock instanceof RadioNodeList)) return;
    isChosen ||= target.name === "clock";
    if (isChosen || !["to", "stakes"].includes(target.name)) return;
    clock.value = data.get("to") === "link" && data.get("stakes") !== "rated" ? "0" : (form.dataset.usualClock ?? "");
  });
}

offerTimeZone();
// The server gives a visitor's times in this zone. A board does not set it, because Intl is slow to start on a phone.
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;
