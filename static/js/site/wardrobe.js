/** Dresses the three children on the page as soon as something is chosen for them. */

import { setText, svg } from "../shared/dom.js";

/** @param {HTMLElement} choices */
function dress(choices) {
  const [select, model] = [
    choices.querySelector("select"),
    document.querySelector(`[data-model="${choices.dataset.outfit}"]`),
  ];
  const [picture, caption] = model?.children ?? [];
  const option = select?.selectedOptions[0];
  if (!option) return;
  const [hair, skin, hat] = [...choices.querySelectorAll("input:checked")].map((input) => input.getAttribute("value"));
  const sheet = picture.firstElementChild?.getAttribute("href")?.split("#")[0];
  const look = option.parentElement === select.firstElementChild ? "girl" : "boy";
  picture.setAttribute("class", `sprite red hair-${hair} skin-${skin}${hat ? " hatted" : ""}`);
  picture.replaceChildren(
    ...[look, ...(hat ? [`hat-${hat}`] : [])].map((id) => svg("use", { href: `${sheet}#${id}` })),
  );
  setText(caption, option.text);
}

for (const choices of document.querySelectorAll("[data-outfit]")) {
  if (!(choices instanceof HTMLElement)) continue;
  choices.addEventListener("change", () => dress(choices));
  dress(choices);
}
