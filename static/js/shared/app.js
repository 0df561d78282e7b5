/** The site as an app: its service worker, the number on its icon, and the pushes that are on show. */

/** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
let registering;

/** Resolves to nothing where the browser allows no service worker, such as on plain http. */
export function serviceWorker() {
  registering ??= Promise.resolve(navigator.serviceWorker?.register("/service-worker.js")).catch(() => undefined);
  return registering;
}

/** @type {number | undefined} */
let badge;

export const badgeChanges = new EventTarget();
export const turnsWaiting = () => badge ?? 0;

/** @param {number} turns */
function setBadge(turns) {
  badge = Math.max(turns, 0);
  navigator.setAppBadge?.(badge).catch(() => {});
  badgeChanges.dispatchEvent(new Event("change"));
}

/** A board does not ask for the notices at its own turns, so it counts those itself. @param {number} change */
export const countTurn = (change) => badge === undefined || setBadge(badge + change);

/** @param {number} turns @param {string[]} unread The tags of the pushes that may stay. */
export async function showOnDevice(turns, unread) {
  setBadge(turns);
  const shown = (await (await serviceWorker())?.getNotifications?.()) ?? [];
  for (const push of shown) if (!["test", ...unread].includes(push.tag)) push.close();
}

/** Ends this browser's subscription, so that even a push which is already on its way is not shown. */
export async function dropSubscription() {
  const subscription = await (await serviceWorker())?.pushManager?.getSubscription();
  await subscription?.unsubscribe();
}
