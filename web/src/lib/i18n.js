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

/**
 * @param {Phrase} phrase
 * @param {Record<string, string | number>} [values] for its {placeholders}
 */
export function t(phrase, values = {}) {
  return (language.value === "en" ? phrase : zh[phrase]).replace(/{(\w+)}/g, (_, name) =>
    values[name].toLocaleString(language.value),
  );
}
