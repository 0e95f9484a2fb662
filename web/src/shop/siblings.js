/** @import { Product, Sale, Ticket } from "../../api/types.js" */
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { user } from "../lib/session.js";
import { Picker } from "../ui/widgets.js";
import { salesWithTickets } from "./places.js";
import { isLive } from "./ticket-card.js";

// Sales that share a limit, such as the sizes of a shoe, are one thing to a shopper.

/**
 * Merges the sales of one product's options into one: the cheapest that has stock, with the stock of all. Sales that
 * start at different times stay apart.
 * @param {Sale[]} sales
 * @param {Map<string, Product>} products until a sale's product is known, the sale's name stands for it
 * @returns {(Sale & { pricesDiffer: boolean })[]}
 */
export function oneForEachGroup(sales, products) {
  /** @param {Sale} sale */
  function parentOf({ productId, name }) {
    const product = products.get(productId);
    return product ? (product.variantOf ?? product.id) : name.split(" · ")[0];
  }
  const groups = Map.groupBy(sales, (sale) =>
    JSON.stringify([[sale.id, ...sale.siblingIds].sort(), parentOf(sale), sale.startsAt, sale.inviteOnly]),
  );
  return [...groups.values()].map((group) => {
    const sum = (/** @type {"available" | "total" | "waiting"} */ field) =>
      group.reduce((all, sale) => all + sale[field], 0);
    const [first] = group.toSorted(
      (a, b) => Number(!a.available) - Number(!b.available) || a.priceCents - b.priceCents,
    );
    const pricesDiffer = group.some((sale) => sale.priceCents > first.priceCents);
    return { ...first, pricesDiffer, available: sum("available"), total: sum("total"), waiting: sum("waiting") };
  });
}

/**
 * The sale's name. If it has siblings, the option (such as the size) is left out.
 * @param {Sale} sale
 * @param {Product} [product]
 */
export const nameOf = (sale, product) =>
  sale.siblingIds.length > 0 && product?.option ? sale.name.replace(` · ${product.option}`, "") : sale.name;

/** @param {{ sale: Sale, products: Map<string, Product> }} props */
export function Siblings({ sale, products }) {
  const others = sale.siblings ?? [];
  const group = [{ ...sale, soldOut: sale.available === 0 }, ...others].sort((a, b) => Number(a.id) - Number(b.id));
  const mayHoldIn = others.filter(({ id }) => user.value && (salesWithTickets()?.includes(id) ?? true));
  /** @param {Pick<Sale, "productId" | "name">} each */
  const labelOf = (each) => products.get(each.productId)?.option ?? each.name;
  return html`
    <${Picker}
      options=${group.map((each) => ({ label: labelOf(each), href: `#/sales/${each.id}`, chosen: each.id === sale.id, soldOut: each.soldOut }))}
    />
    ${mayHoldIn.map((each) => html`<${HeldIn} key=${each.id} saleId=${each.id} label=${labelOf(each)} />`)}
  `;
}

/** @param {{ saleId: string, label: string }} props */
function HeldIn({ saleId, label }) {
  /** @type {Ticket[]} */
  const tickets = useResource(`/api/sales/${saleId}/tickets`).data?.items ?? [];
  return (
    tickets.some(isLive) &&
    html`<p class="notice spread">
      ${t("What you have in {option} counts towards your limit.", { option: label })}
      <a href="#/sales/${saleId}">${t("Go there")}</a>
    </p>`
  );
}
