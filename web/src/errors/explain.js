/** @import { ApiError, ErrorCode } from "../../api/types.js" */
/** @import { Phrase } from "../lib/i18n.js" */
import { money } from "../lib/format.js";
import { Refusal } from "../lib/http.js";
import { fill, language, t } from "../lib/i18n.js";
import { ENGLISH } from "./en.js";
import { SERVER_ENGLISH } from "./en.generated.js";
import { CHINESE, CHINESE_WORDS } from "./zh.js";

/** @type {Record<string, Phrase>} The label of a field that the form at hand does not have, or of a list's filter. */
const FIELD_LABELS = {
  startsAt: "Starts",
  endsAt: "Ends",
  limitPerBuyer: "Limit for each shopper",
  priceCents: "Price",
  productId: "Product",
  quantity: "Quantity",
  q: "Search text",
  since: "From",
  until: "Until",
  buyer: "Buyer",
  orderId: "Order number",
  saleId: "Sale number",
  status: "Status",
};

/** A mistake that the page itself has found. Its message is already in the user's language. */
export class Mistake extends Error {}

/**
 * Anything that was thrown, as text for the user.
 * @param {unknown} failure
 * @returns {string}
 */
export function explain(failure) {
  if (failure instanceof Mistake) return failure.message;
  if (!(failure instanceof Refusal)) {
    reportError(failure);
    return errorText({ code: "internal_error", args: {} });
  }
  const { code, errors, labels } = failure;
  if (code === "offline") return t("The shop cannot be reached. Check your connection.");
  if (code === "in_doubt") return t("We could not confirm that. Try again: it will not count twice.");

  const causes = errors.length > 0 ? errors : [{ code, args: {} }];
  const sentences = new Set(causes.map((error) => errorText(error, labels)));
  const detail = [...sentences].join(language.value === "en" ? " " : "");
  if (code === "invalid_request") return t("The shop did not accept that: {detail}", { detail });
  if (code === "line_in_use") return t("{detail} To make this change, close the sale and make a new one.", { detail });
  return detail;
}

/**
 * One error of the shop's as a sentence: a cause of a refusal, a stored cause, or an audit's finding.
 * @param {ApiError} error
 * @param {Map<string, string>} [labels] the form's, by field name
 */
export function errorText({ code, field, args }, labels = new Map()) {
  const sentence = sentenceOf(code);
  // A page that has been open since before an upgrade may meet a new code.
  if (!sentence) return t("The shop reported the error {code}. Reload the page.", { code });

  return fill(sentence, (name) => {
    const value = String((name === "field" ? field : args[name]) ?? "");
    if (name === "field" || name === "otherField") return labelOf(value, labels);
    const isLimitOfAmount = (name === "min" || name === "max") && field?.endsWith("Cents");
    if (name.endsWith("Cents") || isLimitOfAmount) return money(Number(value));
    if ((name === "status" || name === "service") && language.value !== "en") return CHINESE_WORDS[value] ?? value;
    return value;
  });
}

/** @param {ErrorCode} code */
const sentenceOf = (code) => (language.value === "en" ? (ENGLISH[code] ?? SERVER_ENGLISH[code]) : CHINESE[code]);

/**
 * A field with no label, such as a column of an imported file, keeps its name.
 * @param {string} field
 * @param {Map<string, string>} labels
 */
function labelOf(field, labels) {
  const label = labels.get(field) ?? (Object.hasOwn(FIELD_LABELS, field) ? t(FIELD_LABELS[field]) : undefined);
  return label === undefined && language.value === "en" ? field : `“${label ?? field}”`;
}
