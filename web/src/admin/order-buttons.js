/** @import { Order, Sale } from "../lib/types.js" */
import { call } from "../lib/api.js";
import { money } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { addressLine } from "../shop/address.js";
import { summaryOf } from "../shop/orders.js";
import { cancelOrder } from "../shop/payment.js";
import { DialogButton } from "../ui/dialog.js";

/** @param {Order} order */
export const buyerOf = (order) => order.buyerName ?? `#${order.buyerId}`;

/** @param {{ order: Order, onDone: () => void }} props */
export function OrderButtons({ order, onDone }) {
  /** @type {(action: string, body?: unknown) => Promise<void>} */
  const post = (action, body) => call("POST", `/api/admin/orders/${order.id}/${action}`, body).finally(onDone);
  const which = html`${t("Order {id} of {buyer}: {items}.", { id: order.id, buyer: buyerOf(order), items: summaryOf(order) })}<br />`;
  const { shipment } = order;
  return html`<div class="actions">
    ${
      order.status === "unpaid" &&
      html`<${DialogButton}
        label=${t("Cancel the order")}
        note=${html`${which}<${UnitsFate} order=${order} />`}
        onSubmit=${() => cancelOrder(`/api/admin/orders/${order.id}`).finally(onDone)}
      />`
    }
    ${
      order.status === "paid" &&
      html`<${DialogButton}
        label=${shipment ? t("Correct the shipment") : t("Ship")}
        note=${html`${which}${order.address ? t("To: {address}", { address: addressLine(order.address) }) : t("No address")}`}
        fields=${[
          { name: "carrier", label: t("Carrier"), value: shipment?.carrier, attributes: { maxlength: 100 } },
          {
            name: "trackingNumber",
            label: t("Tracking number"),
            value: shipment?.trackingNumber,
            attributes: { maxlength: 100 },
          },
        ]}
        submit=${t("Save")}
        onSubmit=${(/** @type {unknown} */ values) => post("shipment", values)}
      />`
    }
    ${
      (order.status === "paid" || order.refundClosed) &&
      html`<${DialogButton}
        label=${order.refundClosed ? t("Refund again") : t("Refund")}
        title=${t("Refund {amount}?", { amount: money(order.totalCents) })}
        note=${html`${which}${order.refundClosed ? t("WeChat Pay closed the last refund, and no money went back.") : html`<${UnitsFate} order=${order} />`}`}
        onSubmit=${() => post("refund")}
      />`
    }
  </div>`;
}

/**
 * What becomes of an order's units when it ends. It says nothing until it knows.
 * @param {{ order: Order }} props
 */
function UnitsFate({ order }) {
  /** @type {(Sale & { state: string }) | undefined} */
  const sale = useResource(order.saleId && `/api/sales/${order.saleId}`).data;
  if (order.saleId && !sale) return null;
  if (sale?.state === "ended") return t("Its sale has ended, so its units are not sold again.");
  return order.shipment
    ? t("Its units go back on sale, although they have been shipped.")
    : t("Its units go back on sale.");
}
