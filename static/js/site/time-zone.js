import { gettext, interpolate } from "../shared/gettext.js";

/** Offers this device's time zone: automatically on logging in or becoming a guest, and by a button on the account page. */
export function offerTimeZone() {
  const field = document.querySelector("[name=time_zone]");
  if (!field) return;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const input of document.querySelectorAll("input[name=time_zone]")) input.setAttribute("value", zone);

  const button = document.getElementById("detect-time-zone");
  if (field instanceof HTMLSelectElement && button?.parentElement && field.value !== zone) {
    button.textContent = interpolate(gettext("Use this device's zone: %(zone)s"), { zone });
    button.parentElement.hidden = ![...field.options].some((option) => option.value === zone);
    button.addEventListener("click", () => {
      field.value = zone;
    });
  }
}
