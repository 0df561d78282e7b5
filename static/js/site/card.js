/** Login cards: a scanned one brings its code after the # of the address, and a sheet of them can be printed. */

const field = document.querySelector(".card-code input[name=code]");

function takeCode() {
  if (!(field instanceof HTMLInputElement) || !location.hash) return;
  field.value = location.hash.slice(1);
  // It must not stay in the history of a shared device.
  history.replaceState(null, "", location.pathname);
  field.form?.querySelector("button")?.focus();
}

addEventListener("hashchange", takeCode);
takeCode();
document.querySelector("[data-print]")?.addEventListener("click", () => print());
