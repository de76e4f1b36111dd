// The pages' language, which is the browser's first that it knows.
import de from "./languages/de.js";
import en from "./languages/en.js";
import nl from "./languages/nl.js";

/** @type {Record<string, typeof en>} */
const TEXTS = { en, de, nl };

/** @param {string} tag */
const languageOf = (tag) => tag.split("-")[0].toLowerCase();

const locale = navigator.languages.find((tag) => languageOf(tag) in TEXTS) ?? "en";
export const language = languageOf(locale);
export const t = TEXTS[language];

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat(locale).format(names);

/** @param {string} time */
export const day = (time) => new Date(time).toLocaleDateString(locale, { dateStyle: "medium" });

/** @param {number} number */
export const figure = (number) =>
  number.toLocaleString(locale, { maximumFractionDigits: 1 }).replace("-", "−");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
