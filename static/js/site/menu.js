// The header's menu on a narrow screen. Safari before 17 lacks `popover`, which would do all this.

const button = /** @type {HTMLElement} */ (document.querySelector(".menu-button"));
const menu = /** @type {HTMLElement} */ (document.getElementById("site-menu"));

const isOpen = () => button.ariaExpanded === "true";
const close = () => button.setAttribute("aria-expanded", "false");

button.addEventListener("click", () => button.setAttribute("aria-expanded", String(!isOpen())));

for (const occasion of ["pointerdown", "focusin"]) {
  document.addEventListener(occasion, (event) => {
    if (!event.composedPath().some((part) => part === button || part === menu)) close();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !isOpen()) return;
  close();
  button.focus();
});
