import { now } from "./clock.js";
import { language } from "./i18n.js";

/** @param {number} cents */
export const money = (cents) =>
  (cents / 100).toLocaleString(language.value, { style: "currency", currency: "CNY", currencyDisplay: "narrowSymbol" });

/** @param {number} number */
export const count = (number) => number.toLocaleString(language.value);

/** @param {string} instant */
export const dateTime = (instant) =>
  new Date(instant).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

/**
 * With the date, unless it is today's.
 * @param {string} instant
 */
export function time(instant) {
  const today = new Date(instant).toDateString() === new Date(now()).toDateString();
  return new Date(instant).toLocaleString(language.value, {
    ...(today ? {} : { month: "short", day: "numeric" }),
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
}
