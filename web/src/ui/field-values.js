/** @import { Field } from "./form.js" */
import { t } from "../lib/i18n.js";
import { Mistake } from "../errors/explain.js";

/**
 * The values so far, without those that are half typed.
 * @param {Field[]} fields
 * @param {FormData} typed
 */
export const readableValues = (fields, typed) =>
  Object.fromEntries(
    fields.flatMap((field) => {
      try {
        return [[field.name, valueOf(field, typed)]];
      } catch {
        return [];
      }
    }),
  );

/**
 * What was typed into a field, as the API takes it.
 * @param {Field} field
 * @param {FormData} typed
 */
export function valueOf({ name, label, type, optional }, typed) {
  const text = String(typed.get(name) ?? "");
  switch (type) {
    case "checkbox":
      return typed.has(name);
    case "number":
      return optional && !text ? undefined : Number(text);
    case "money":
      return cents(text, label);
    case "time":
      return optional && !text ? undefined : new Date(text).toISOString();
    default:
      return text;
  }
}

/**
 * Takes 1299.5, ¥1,299.50 and １２９９元. A comma anywhere else might be a decimal point, so it is refused.
 * @param {string} text
 * @param {string} label
 */
function cents(text, label) {
  const yuan = text.normalize("NFKC").replace(/[\s¥元]/g, "");
  if (!/^(?=.*[1-9])(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d{0,2})?$/.test(yuan)) {
    throw new Mistake(t("{label}: write an amount in yuan, such as 1299.50.", { label }));
  }
  return Math.round(Number(yuan.replaceAll(",", "")) * 100);
}

/**
 * A time in the browser's zone, as a datetime-local input wants it.
 * @param {string | number} instant
 */
export function wallClock(instant) {
  const date = new Date(instant);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
