/** @import { Paged } from "../lib/hooks.js" */
/** @import { Order } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { dateTime, money } from "../lib/format.js";
import { useAction, usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { newKey } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { parameter } from "../lib/router.js";
import { Button, Empty, ErrorNotice, loaded, Pager, Picker, Picture, Title } from "../ui/widgets.js";
import { addWhatFits, changeCart, useCart } from "./cart-state.js";
import { Payment, StatusBadge, STATUSES, summaryOf, useOrder } from "./payment.js";
import { useProducts } from "./product-cards.js";

export function OrderList() {
  const status = parameter("status");
  /** @type {Paged<Order>} */
  const list = usePaged(withQuery("/api/orders", { status }));
  const filters = [["", t("Any status")], ...Object.entries(STATUSES).map(([value, { name }]) => [value, t(name)])];
  return html`
    <${Title} text=${t("Your orders")} />
    <div class="stack">
      <${Picker}
        options=${filters.map(([value, label]) => ({ label, href: `#${withQuery("/orders", { status: value })}`, chosen: value === status }))}
      />
      ${loaded(list, ({ items }) =>
        items.length
          ? html`<${OrderLines} orders=${items} />`
          : html`<${Empty} text=${status || list.back ? t("Nothing here.") : t("You have no orders yet.")} />`,
      )}
    </div>
    <${Pager} list=${list} />
  `;
}

/** @param {{ orders: Order[] }} props */
export function OrderLines({ orders }) {
  const products = useProducts(orders.map((order) => order.items[0].productId));
  /** @param {Order} order */
  const line = (order) =>
    html`<li key=${order.id}>
      <${Picture} url=${products.get(order.items[0].productId)?.imageUrl} />
      <div><a href="#/orders/${order.id}">${summaryOf(order)}</a><small>${dateTime(order.createdAt)}</small></div>
      <div class="actions">
        <${StatusBadge}
          status=${order.status}
          cancelling=${order.cancelling}
        />${order.shipment && html`<span class="badge paid">${t("Shipped")}</span>`}<b>${money(order.totalCents)}</b>
      </div>
    </li>`;
  return html`<ul class="card lines">
    ${orders.map(line)}
  </ul>`;
}

/** @param {{ id: string }} props */
export function OrderPage({ id }) {
  const resource = useOrder(id, true);
  const products = useProducts(resource.data?.items.map((item) => item.productId) ?? []);
  useResource("/api/sales?limit=1"); // For the shop's time, which the time left to pay runs by.
  return html`
    <${Title} text=${t("Your order")} />
    ${loaded(
      resource,
      (order) =>
        html`<div class="with-summary">
          <div class="stack">
            <${Payment} order=${order} onChange=${resource.onChange} />
            ${["cancelled", "expired", "refunded"].includes(order.status) && html`<${BuyAgain} order=${order} />`}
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

/**
 * A cart has ordinary prices, so an order from a sale leads back to its sale.
 * @param {{ order: Order }} props
 */
function BuyAgain({ order }) {
  const action = useAction();
  const [key] = useState(newKey);
  const cart = useCart().data;
  // Only what the cart lacks is added, so a reload and another click do not double it.
  const missing = order.items
    .map((item) => ({
      ...item,
      quantity: item.quantity - (cart?.items.find(({ productId }) => productId === item.productId)?.quantity ?? 0),
      addedPriceCents: item.unitPriceCents,
      key: `${key}:${item.productId}`,
    }))
    .filter((line) => line.quantity > 0);
  const putBack = () => action.run(() => changeCart(() => addWhatFits(missing), false));
  if (order.saleId) return html`<a class="button" href="#/sales/${order.saleId}">${t("Back to the sale")}</a>`;
  if (!cart) return null;
  return missing.length === 0
    ? html`<p class="notice good spread" role="status">
        ${t("These are in your cart.")} <a href="#/cart">${t("Go to your cart")}</a>
      </p>`
    : html`<${Button} busy=${action.busy} onClick=${putBack}>${t("Put these back in the cart")}<//
        ><${ErrorNotice} error=${action.error} />`;
}

/** @param {{ order: Order }} props */
function Facts({ order }) {
  const { traceViewer } = useDemo();
  const facts = [
    [t("Status"), html`<${StatusBadge} status=${order.status} cancelling=${order.cancelling} />`],
    [t("Total"), html`<b>${money(order.totalCents)}</b>`],
    [t("Placed"), dateTime(order.createdAt)],
    [t("Paid"), order.paidAt && dateTime(order.paidAt)],
    [t("Unit numbers"), order.serials?.join(", ")],
    [t("Number"), html`<code>${order.id}</code>`],
    [
      t("Trace"),
      traceViewer &&
        order.saleId &&
        html`<a target="_blank" href="${traceViewer}/zipkin/traces/0000${order.id}"
          >${t("What happened to my click")}</a
        >`,
    ],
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
