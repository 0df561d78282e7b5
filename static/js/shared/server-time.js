/** The server's time. It runs on the page's own stopwatch, so the device's clock may be wrong, or be changed. */

const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** The server's time when the stopwatch stood at 0, in ms. */
let start = Number(document.body.dataset.now) * 1000 - (arrival?.responseStart ?? performance.now());

export const serverNow = () => start + performance.now();

/**
 * A stopwatch may stand still while its device sleeps, so every answer corrects it, by as little as it must.
 * @param {Response} response @param {number} sentAt By `performance.now()`.
 */
export function correctTime(response, sentAt) {
  const date = Date.parse(response.headers.get("Date") ?? "");
  // The header counts whole seconds, and was written at some moment between the request and now.
  if (date) start = Math.min(Math.max(start, date - performance.now()), date + 1000 - sentAt);
}
