// The functions of Django's JavaScript catalog, by the names that `makemessages -d djangojs` looks for.
// English needs no catalog. A page in another language carries its own as data, from the tag `translations`.

/** @typedef {{ catalog: Record<string, string | string[]>, forms?: string }} Translations */

/** @type {Translations | undefined} */
let translations;

/** Replaces the page's own translations. @param {Translations} given */
export function useTranslations(given) {
  translations = given;
}

function current() {
  translations ??= JSON.parse(globalThis.document?.getElementById("translations")?.textContent ?? '{"catalog":{}}');
  return /** @type {Translations} */ (translations);
}

/** The page's language, for `Intl`. Its digits are those that the server writes, which browsers disagree on for Arabic. */
export const language = () => `${globalThis.document?.documentElement.lang || "en"}-u-nu-latn`;

/** @param {string} key @param {number} form */
function lookUp(key, form) {
  const { catalog } = current();
  const entry = Object.hasOwn(catalog, key) ? catalog[key] : "";
  return Array.isArray(entry) ? entry[form] : entry;
}

/** @param {string} key @param {string} singular @param {string} plural @param {number} count */
function counted(key, singular, plural, count) {
  // The server lists the plural form of each count below 200, and every rule repeats itself by hundreds from there.
  const form = current().forms?.[count < 200 ? count : 100 + (count % 100)] ?? count !== 1;
  return lookUp(key, Number(form)) || (count === 1 ? singular : plural);
}

/** @param {string} message */
export const gettext = (message) => lookUp(message, 0) || message;

/** @param {string} context @param {string} message */
export const pgettext = (context, message) => lookUp(`${context}\x04${message}`, 0) || message;

/** @param {string} singular @param {string} plural @param {number} count */
export const ngettext = (singular, plural, count) => counted(singular, singular, plural, count);

/** @param {string} context @param {string} singular @param {string} plural @param {number} count */
export const npgettext = (context, singular, plural, count) =>
  counted(`${context}\x04${singular}`, singular, plural, count);

/** @param {number} number */
export function formatNumber(number) {
  // The first use of Intl stalls a slow phone, and English needs none for the small numbers that a board opens with.
  return number < 1000 && language().startsWith("en") ? String(number) : number.toLocaleString(language());
}

/**
 * Fills in each `%(name)s`, and writes numbers as the page's language does. Parameters are always named, so Django's
 * third argument is not needed.
 * @param {string} message @param {Record<string, string | number>} values
 */
export const interpolate = (message, values) =>
  message.replace(/%\((\w+)\)s/g, (_, name) => {
    const value = values[name];
    return typeof value === "number" ? formatNumber(value) : value;
  });

/** Keeps each number on one line with its unit. @param {string} text */
export const unbroken = (text) => text.replace(/\b(\d+) (?=\p{L})/gu, "$1\u00a0");

/** "1:05". @param {number} seconds */
export const formatMinutes = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
