/** Helpers that make and change elements. Strings always become text, never markup. */

/** @typedef {Record<string, string | number>} Attributes */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Node | string)} children
 */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Node | string)} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Words for a screen reader alone. @param {string} text */
export const spoken = (text) => html("span", { class: "visually-hidden" }, text);

export const UNSPOKEN = { "aria-hidden": "true" };

/** Gives a picture button its words, as a tooltip and in its last, `spoken`, child. @param {HTMLElement} button @param {string} words */
export function describeButton(button, words) {
  button.title = words;
  if (button.lastElementChild) setText(button.lastElementChild, words);
}

/** The element marked `data-part="name"`. @param {ParentNode} root @param {string} name */
export function part(root, name) {
  const found = root.querySelector(`[data-part="${name}"]`);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no part named ${name}.`);
  return found;
}

/** Leaves equal text alone, so that a screen reader does not repeat it. @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Not `disabled`, because the button would then lose the focus. @param {Element} button @param {boolean} enabled */
export const setEnabled = (button, enabled) => button.setAttribute("aria-disabled", String(!enabled));

/** Ignores a greyed button, and the second half of a double click. @param {HTMLElement} button @param {() => unknown} act */
export function onPress(button, act) {
  button.addEventListener("click", (event) => {
    if (event.detail < 2 && button.getAttribute("aria-disabled") !== "true") act();
  });
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Animates, unless the player prefers reduced motion. @param {Element} element @param {Keyframe[]} frames @param {KeyframeAnimationOptions} timing */
export const animate = (element, frames, timing) => (prefersReducedMotion() ? null : element.animate(frames, timing));
