// The viewer follows the address. A link in the list of turns must also bring the board back into the window.

for (const link of document.querySelectorAll("[data-to-board]")) {
  link.addEventListener("click", () => document.getElementById("review")?.scrollIntoView());
}
