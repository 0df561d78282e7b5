// The choice is kept in a cookie, so that the server sends each page in the right colours and nothing flashes.

const YEAR_SECONDS = 365 * 24 * 60 * 60;
const root = document.documentElement;
const button = document.getElementById("theme-switch");
const devicePrefersDark = matchMedia("(prefers-color-scheme: dark)");

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : devicePrefersDark.matches);
const showState = () => button?.setAttribute("aria-pressed", String(isDark()));

button?.addEventListener("click", () => {
  root.dataset.theme = isDark() ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  showState();
});
devicePrefersDark.addEventListener("change", showState);
showState();
