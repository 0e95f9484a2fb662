/** @import { Product, Sale, Timetable } from "../../api/types.js" */
import { money } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";

/** @param {Timetable} [timetable] */
export const salesIn = (timetable) => timetable?.slots.flatMap((slot) => slot.sales) ?? [];

/**
 * A sale's state by the shop's clock. The state in the last reply would open the sale up to a second late.
 * @param {Sale} sale
 * @param {number} now
 * @returns {"upcoming" | "open" | "sold_out" | "ended"}
 */
export function stateOf(sale, now) {
  if (now >= Date.parse(sale.endsAt)) return "ended";
  if (now < Date.parse(sale.startsAt)) return "upcoming";
  return sale.available > sale.waiting ? "open" : "sold_out";
}

/** @param {{ sale: Sale & { pricesDiffer?: boolean }, product?: Product }} props */
export const SalePrice = ({ sale, product }) =>
  html`<p class="sale-price">
    <span class="price"
      >${sale.pricesDiffer ? t("From {price}", { price: money(sale.priceCents) }) : money(sale.priceCents)}</span
    >
    ${product && product.priceCents > sale.priceCents && html`<s>${money(product.priceCents)}</s>`}
  </p>`;

/** @param {{ sale: Sale }} props */
export const StockBar = ({ sale: { available, total, waiting } }) =>
  html`<div class="stock">
    <progress max=${total} value=${available} aria-label=${t("Stock")} />
    <p class="spread">
      <span>${available ? t("{available} of {total} left", { available, total }) : t("Sold out")}</span>
      ${waiting > 0 && html`<span>${t("{waiting} in line", { waiting })}</span>`}
    </p>
  </div>`;
