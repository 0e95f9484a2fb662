/** @import { Paged } from "../lib/hooks.js" */
/** @import { Order } from "../lib/types.js" */
import { dateTime, money } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Empty, loaded, Pager, Picture, Title } from "../ui/widgets.js";
import { Payment, StatusBadge, useOrder } from "./payment.js";
import { useProducts } from "./product-cards.js";

/** @param {Order} order */
export const summaryOf = (order) => order.items.map((item) => `${item.name} × ${item.quantity}`).join(", ");

export function OrderList() {
  /** @type {Paged<Order>} */
  const list = usePaged("/api/orders");
  const products = useProducts(list.data?.items.map((order) => order.items[0].productId) ?? []);
  /** @param {Order} order */
  const line = (order) =>
    html`<li key=${order.id}>
      <${Picture} url=${products.get(order.items[0].productId)?.imageUrl} />
      <div><a href="#/orders/${order.id}">${summaryOf(order)}</a><small>${dateTime(order.createdAt)}</small></div>
      <div class="actions">
        <${StatusBadge}
          status=${order.status}
        />${order.shipment && html`<span class="badge paid">${t("Shipped")}</span>`}<b>${money(order.totalCents)}</b>
      </div>
    </li>`;
  return html`
    <${Title} text=${t("Your orders")} />
    ${loaded(list, ({ items }) =>
      items.length
        ? html`<ul class="card lines">
            ${items.map(line)}
          </ul>`
        : html`<${Empty} text=${t("You have no orders yet.")} />`,
    )}
    <${Pager} list=${list} />
  `;
}

/** @param {{ id: string }} props */
export function OrderPage({ id }) {
  const resource = useOrder(id);
  const products = useProducts(resource.data?.items.map((item) => item.productId) ?? []);
  useResource("/api/sales?limit=1"); // For the shop's time, which the time left to pay runs by.
  return html`
    <${Title} text=${t("Your order")} />
    ${loaded(
      resource,
      (order) =>
        html`<div class="with-summary">
          <div class="stack">
            <${Payment} order=${order} onChange=${resource.reload} />
            <ul class="card lines">
              ${order.items.map(
                (item) =>
                  html`<li>
                    <${Picture} url=${products.get(item.productId)?.imageUrl} />
                    <div>
                      <a href=${order.saleId ? `#/sales/${order.saleId}` : `#/products/${item.productId}`}
                        >${item.name}</a
                      >
                      <small>${money(item.unitPriceCents)} × ${item.quantity}</small>
                    </div>
                  </li>`,
              )}
            </ul>
          </div>
          <${Facts} order=${order} />
        </div>`,
    )}
  `;
}

/** @param {{ order: Order }} props */
function Facts({ order }) {
  const facts = [
    [t("Status"), html`<${StatusBadge} status=${order.status} />`],
    [t("Total"), html`<b>${money(order.totalCents)}</b>`],
    [t("Ordered"), dateTime(order.createdAt)],
    [t("Paid"), order.paidAt && dateTime(order.paidAt)],
    [t("Unit numbers"), order.serials?.join(", ")],
    [t("Number"), html`<code>${order.id}</code>`],
  ];
  return html`<dl class="card facts">
    ${facts.map(
      ([name, value]) =>
        value &&
        html`<div class="spread">
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}
