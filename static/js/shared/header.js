/** What every page has: the theme switch, the menu on a narrow screen, and what the next page needs to know. */

import { notePresses } from "./last-press.js";

notePresses();

// The theme is kept in a cookie, so that the server sends each page in the right colours and nothing flashes.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const root = document.documentElement;
const themeSwitch = document.getElementById("theme-switch");
const devicePrefersDark = matchMedia("(prefers-color-scheme: dark)");

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : devicePrefersDark.matches);
const showState = () => themeSwitch?.setAttribute("aria-pressed", String(isDark()));

themeSwitch?.addEventListener("click", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  showState();
});
devicePrefersDark.addEventListener("change", showState);
showState();

// `popover` would open and close the menu, but Safari before 17 lacks it.

const menuButton = /** @type {HTMLElement} */ (document.querySelector(".menu-button"));
const menu = /** @type {HTMLElement} */ (document.getElementById("site-menu"));

const isOpen = () => menuButton.ariaExpanded === "true";
const close = () => menuButton.setAttribute("aria-expanded", "false");

menuButton.addEventListener("click", () => menuButton.setAttribute("aria-expanded", String(!isOpen())));

for (const occasion of ["pointerdown", "focusin"]) {
  document.addEventListener(occasion, (event) => {
    if (!event.composedPath().some((part) => part === menuButton || part === menu)) close();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !isOpen()) return;
  close();
  menuButton.focus();
});

const dismiss = document.querySelector("[data-dismiss-banner]");
dismiss?.addEventListener("click", () => {
  const mark = dismiss.getAttribute("data-dismiss-banner");
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `dismissed_banner=${mark}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  dismiss.parentElement?.remove();
});
