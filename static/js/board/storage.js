/** What this browser remembers. A browser that refuses storage simply forgets. */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`stf-${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value `null` forgets it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`stf-${key}`);
    else localStorage.setItem(`stf-${key}`, value);
  } catch {
    // Storage is full or forbidden.
  }
}
