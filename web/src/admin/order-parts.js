/** @import { Order, Sale, Shipment } from "../../api/types.js" */
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { summaryOf } from "../shop/payment.js";

/** @typedef {{ order: Order, onDone: () => void, onClose: () => void }} OrderDialogProps */

/** @param {Order} order */
export const buyerOf = (order) => order.buyerName ?? `#${order.buyerId}`;

/** @param {Shipment} shipment */
export const shipmentLine = ({ carrier, trackingNumber }) => `${t("Shipped")}: ${carrier} ${trackingNumber}`;

/** @param {{ order: Order }} props */
export const BlockedBadge = ({ order }) =>
  order.buyerBlocked && html`${" "}<span class="badge bad">${t("Blocked buyer")}</span>`;

/**
 * The first line of a dialog, which says what order it is about.
 * @param {{ order: Order }} props
 */
export const OrderLine = ({ order }) =>
  html`${t("Order {id} of {buyer}: {items}.", { id: order.id, buyer: buyerOf(order), items: summaryOf(order) })}
    <${BlockedBadge} order=${order} /><br />`;

/**
 * Says whether an order's units will go back on sale. It shows nothing until the order's sale is loaded.
 * @param {{ order: Order, ifBack?: boolean }} props `ifBack` while the admin has yet to say whether the goods came back
 */
export function UnitsFate({ order, ifBack }) {
  /** @type {Sale | undefined} */
  const sale = useResource(order.saleId && `/api/sales/${order.saleId}`).data;
  if (order.saleId && !sale) return null;
  if (sale?.state === "ended" && !sale.fromInventory) return t("Its sale has ended, so its units are not sold again.");
  return ifBack ? t("Its units go back on sale only if the goods are here.") : t("Its units go back on sale.");
}
