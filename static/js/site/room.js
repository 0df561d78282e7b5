/** Gives each panel of the room's screen the largest text, and the number of columns, with which all of it shows. */

const SMALLEST_PX = 8;
/** These two are shares of the screen's height. Rather than go below the second, a long name is cut short. */
const LARGEST = 1 / 11;
const READABLE = 1 / 40;

const room = /** @type {HTMLElement} */ (document.querySelector(".room"));
const panels = () => /** @type {NodeListOf<HTMLElement>} */ (room.querySelectorAll("[data-panel]"));

/** @param {Element} element */
const isTooWide = (element) => element.scrollWidth > element.clientWidth;

/** @param {HTMLElement} panel */
function fit(panel) {
  const names = [...panel.querySelectorAll("bdi, .pairing > *")];
  /** The room holds the values, since the panels are replaced as news comes in. @param {number} columns @param {number} size */
  function apply(columns, size) {
    room.style.setProperty(`--${panel.dataset.panel}-columns`, `${columns}`);
    room.style.setProperty(`--${panel.dataset.panel}-size`, `${size}px`);
  }
  /** @param {number} columns @param {number} size */
  function fits(columns, size) {
    apply(columns, size);
    if (panel.scrollHeight > panel.clientHeight || isTooWide(panel)) return false;
    return size <= innerHeight * READABLE || !names.some(isTooWide);
  }

  let best = { columns: 1, size: SMALLEST_PX };
  for (let columns = 1; columns <= Number(panel.dataset.mostColumns ?? 1); columns++) {
    let [size, tooLarge] = [best.size, Math.ceil(innerHeight * LARGEST)];
    while (tooLarge - size > 1) {
      const middle = Math.floor((size + tooLarge) / 2);
      if (fits(columns, middle)) size = middle;
      else tooLarge = middle;
    }
    if (size > best.size) best = { columns, size };
  }
  apply(best.columns, best.size);
}

// It reports a new panel too, before that is painted.
const resized = new ResizeObserver(() => {
  if (getComputedStyle(room).getPropertyValue("--fills-the-screen")) panels().forEach(fit);
});

function watchPanels() {
  resized.disconnect();
  for (const panel of panels()) resized.observe(panel);
}

watchPanels();
new MutationObserver(watchPanels).observe(document.getElementById("live-list") ?? room, { childList: true });
