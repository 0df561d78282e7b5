// Offers this device's time zone: unasked when signing up, and by a button on the account page.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const field = document.querySelector("[name=time_zone]");
const button = document.getElementById("detect-time-zone");

if (field instanceof HTMLInputElement) field.value = zone;

if (field instanceof HTMLSelectElement && button && field.value !== zone) {
  button.textContent = `Use this device's zone: ${zone}`;
  button.hidden = ![...field.options].some((option) => option.value === zone);
  button.addEventListener("click", () => {
    field.value = zone;
  });
}
