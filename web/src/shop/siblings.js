/** @import { Product, Sale, Ticket } from "../../api/types.js" */
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { useStore } from "../lib/store.js";
import { Picker } from "../ui/widgets.js";
import { liveTickets } from "./places.js";

/** @typedef {Ticket & { option: string }} HeldElsewhere */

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

/**
 * @param {Pick<Sale, "productId" | "name">} sale
 * @param {Map<string, Product>} products
 */
export const optionOf = (sale, products) => products.get(sale.productId)?.option ?? sale.name;

/**
 * The user's tickets in the other sizes, which count towards the limit too.
 * @param {Sale} sale
 * @param {Map<string, Product>} products
 * @returns {HeldElsewhere[]}
 */
export const useHeldElsewhere = (sale, products) =>
  useStore(liveTickets)
    .filter(({ saleId }) => sale.siblingIds.includes(saleId))
    .map((ticket) => {
      const sibling = sale.siblings?.find(({ id }) => id === ticket.saleId);
      return { ...ticket, option: sibling ? optionOf(sibling, products) : t("another size") };
    });

/** @param {{ sale: Sale, products: Map<string, Product>, held: HeldElsewhere[] }} props */
export function Siblings({ sale, products, held }) {
  const group = [{ ...sale, soldOut: sale.available === 0 }, ...(sale.siblings ?? [])].sort(
    (a, b) => Number(a.id) - Number(b.id),
  );
  const oneForEachSale = [...Map.groupBy(held, ({ saleId }) => saleId).values()].map(([first]) => first);
  return html`
    <${Picker}
      options=${group.map((each) => ({ label: optionOf(each, products), href: `#/sales/${each.id}`, chosen: each.id === sale.id, soldOut: each.soldOut }))}
    />
    ${oneForEachSale.map(
      ({ saleId, status, option }) =>
        html`<p class="notice spread" key=${saleId}>
          ${status === "waiting" ? t("You are in line for {option}, and that counts towards your limit.", { option }) : t("What you have in {option} counts towards your limit.", { option })}
          ${" "}<a href="#/sales/${saleId}">${t("Go there")}</a>
        </p>`,
    )}
  `;
}
