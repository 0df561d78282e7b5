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

/** Every key that begins so, with its value. @param {string} prefix @returns {[string, string][]} */
export function recallAll(prefix) {
  try {
    const found = Object.entries(localStorage).filter(([key]) => key.startsWith(`stf-${prefix}`));
    return found.map(([key, value]) => [key.replace("stf-", ""), value]);
  } catch {
    return [];
  }
}
