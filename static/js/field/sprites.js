/**
 * Puts the sprite sheet into the page. As a file of its own it would be a second document, with every picture styled,
 * and the board would be drawn twice: without its pictures, and then with them.
 */

import markup from "../../art/sprites.bundle.js";
import { html, svg } from "../shared/dom.js";

const sheet = html("div", { hidden: "" });
// The prefix keeps the pictures' ids apart from the page's own.
sheet.innerHTML = markup.replace(/ (id="|href="#)/g, " $1art-");
sheet.querySelector("title")?.remove();
document.body.append(sheet);

/** What a `<use>` names to show this picture. @param {string} id */
export const linkTo = (id) => `#art-${id}`;

/** A picture that is sized by CSS. @param {string} id @param {string} [className] */
export const sprite = (id, className = "") =>
  svg("svg", { class: `sprite ${className}`, "aria-hidden": "true" }, svg("use", { href: linkTo(id) }));

/** @param {Element} picture Made by `sprite`. @param {string} id */
export function setSprite({ firstElementChild: use }, id) {
  if (use?.getAttribute("href") !== linkTo(id)) use?.setAttribute("href", linkTo(id));
}

/** Puts a hat on a child, or takes it off. @param {Element} picture Made by `sprite`. @param {string} art @param {string | null} [hat] */
export function setChild(picture, art, hat) {
  setSprite(picture, art);
  picture.classList.toggle("hatted", !!hat);
  const worn = picture.children[1];
  if (!hat) return worn?.remove();
  const use = worn ?? picture.appendChild(svg("use"));
  if (use.getAttribute("href") !== linkTo(`hat-${hat}`)) use.setAttribute("href", linkTo(`hat-${hat}`));
  // The style sheet moves the hat with the head.
  use.setAttribute("class", `hat-on-${art.split("-")[1] ?? "standing"}`);
}
