import { Store } from "./store.js";
import { zh } from "./zh.js";

/** @typedef {keyof typeof zh} Phrase English text. The type checker refuses any that has no translation. */

export const language = new Store(
  localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh-CN" : "en"),
);

export function switchLanguage() {
  language.set(language.value === "en" ? "zh-CN" : "en");
  localStorage.setItem("language", language.value);
}

/** How the shop is to write the user's mail. */
export const mailLanguage = () => ({
  language: language.value,
  timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
});

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} [values] for its {placeholders}
 */
export function t(phrase, values = {}) {
  return fill(language.value === "en" ? phrase : zh[phrase], (name) => values[name].toLocaleString(language.value));
}

/**
 * Replaces each {placeholder}. A value is put in as it is, even if it has braces or a $.
 * @param {string} sentence
 * @param {(name: string) => string} valueOf
 */
export const fill = (sentence, valueOf) => sentence.replace(/{(\w+)}/g, (_, name) => valueOf(name));
