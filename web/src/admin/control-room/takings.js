/** @import { DropSummary, SaleTotals } from "../../../api/types.js" */
import { count, money } from "../../lib/format.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { table } from "../parts.js";

/** @typedef {[label: string, field: keyof SaleTotals, format: (value: number) => string]} ColumnArguments */
/** @typedef {[heading: string, cell: (row: SaleTotals) => string]} Column */

/**
 * What a drop sold and took, by size and in all.
 * @param {{ summary: DropSummary }} props
 */
export function Takings({ summary: { siblings, total } }) {
  const items = siblings.length > 1 ? [...siblings, { ...total, id: "", name: t("Total") }] : siblings;
  /** @type {(...args: ColumnArguments) => Column} */
  const column = (label, field, format) => [label, (row) => format(row[field])];
  /** @type {(...args: ColumnArguments) => Column[]} A column of zeros is left out. */
  const ifAny = (label, field, format) => (total[field] > 0 ? [column(label, field, format)] : []);
  return html`<section class="takings">
    <h2>${t("Sold and taken")}</h2>
    ${table({ data: { items, next: null }, reload() {} }, [
      [
        t("Sale"),
        ({ id, name }) => (id ? html`<a href="#/admin/orders?saleId=${id}">${name}</a>` : html`<b>${name}</b>`),
      ],
      column(t("Units"), "total", count),
      ...ifAny(t("Not ordered"), "available", count),
      ...ifAny(t("Unsold"), "unsold", count),
      ...ifAny(t("Back in stock"), "returned", count),
      column(t("Unpaid"), "unpaid", count),
      column(t("Paid"), "paid", count),
      ...ifAny(t("Gone"), "gone", count),
      column(t("Money paid"), "paidCents", money),
      ...ifAny(t("Refunding"), "refundingCents", money),
      column(t("Refunded"), "refundedCents", money),
      column(t("Money kept"), "netCents", money),
    ])}
  </section>`;
}
