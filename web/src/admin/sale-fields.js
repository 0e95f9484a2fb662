/** @import { Product, Sale } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { now } from "../lib/clock.js";
import { money } from "../lib/format.js";
import { t } from "../lib/i18n.js";

/** A start of "now" is a little old by the time the form is filled in. */
const GRACE_MILLIS = 5 * 60_000;

/**
 * The fields that a sale is made with, and that can change until it starts.
 * @param {Partial<Sale>} sale
 * @param {Field[]} units the fields for its stock
 * @returns {Field[]}
 */
export const saleFields = (sale, units) => [
  { name: "priceCents", label: t("Price in yuan"), type: "money", value: sale.priceCents },
  ...units,
  { name: "startsAt", label: t("Starts"), type: "time", value: sale.startsAt },
  { name: "endsAt", label: t("Ends"), type: "time", value: sale.endsAt },
  {
    name: "limitPerBuyer",
    label: t("Limit for each shopper"),
    type: "number",
    value: sale.limitPerBuyer,
    attributes: { min: 1 },
  },
  {
    name: "payWithinSeconds",
    label: t("Seconds to pay"),
    type: "number",
    value: sale.payWithinSeconds,
    attributes: { min: 1 },
  },
  { name: "lineOpensAt", label: t("The draw opens (optional)"), type: "time", value: sale.lineOpensAt, optional: true },
  {
    name: "accountsBefore",
    label: t("Only accounts made before (optional)"),
    type: "time",
    value: sale.accountsBefore,
    optional: true,
  },
  {
    name: "stockMode",
    label: t("Stock is kept as"),
    value: sale.stockMode,
    choices: [
      ["counter", t("A counter")],
      ["tokens", t("Numbered units")],
    ],
  },
  { name: "inviteOnly", label: t("By invitation"), type: "checkbox", value: sale.inviteOnly },
];

/**
 * @param {Partial<Sale>} values
 * @param {Product} [product]
 */
export const saleWarnings = ({ priceCents = 0, startsAt = "", endsAt = "" }, product) => [
  product !== undefined &&
    priceCents > product.priceCents &&
    t("This price is above the regular one, {price}.", { price: money(product.priceCents) }),
  Date.parse(startsAt) < now() - GRACE_MILLIS && t("The start is in the past, so the sale opens at once."),
  Date.parse(endsAt) < now() && t("The end is in the past."),
];
