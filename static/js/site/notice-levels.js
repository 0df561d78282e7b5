/** Keeps the plain choices of "My notices" and its table in step. Without it, the server joins the two on saving. */

const data = document.getElementById("switches-by-level");
/** For each channel and level, whether each box is ticked. @type {Record<string, Record<string, Record<string, boolean>>>} */
const switches = JSON.parse(data?.textContent ?? "{}");
const form = data?.closest("form");

/** @param {string} name */
const box = (name) => /** @type {HTMLInputElement} */ (form?.elements.namedItem(name));

form?.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const [channel] = target.name.split(".");
  const [levels, choice] = [switches[channel], form.elements.namedItem(channel)];
  if (!levels || !(choice instanceof RadioNodeList)) return;
  const names = Object.keys(levels.usual);
  if (target.type === "radio") {
    // "My own choice" is no level, and brings back what is saved.
    for (const name of names) box(name).checked = levels[target.value]?.[name] ?? box(name).defaultChecked;
  } else {
    const fits = (/** @type {string} */ level) => names.every((name) => box(name).checked === levels[level][name]);
    choice.value = Object.keys(levels).find(fits) ?? "own";
  }
});
