/** @import { Order } from "../../api/types.js" */
/** @import { OrderDialogProps } from "./order-parts.js" */
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { cancelOrder } from "../shop/payment.js";
import { FormDialog } from "../ui/dialog.js";
import { Button } from "../ui/widgets.js";
import { OrderLine, UnitsFate } from "./order-parts.js";
import { GoodsBackDialog, RefundAgainDialog, RefundDialog } from "./refund-dialogs.js";
import { ShipDialog, shipLabel } from "./ship-dialog.js";

/** @typedef {{ Dialog: (props: OrderDialogProps) => unknown, order: Order }} OpenDialog */

/** @param {{ order: Order, onOpen: (opened: OpenDialog) => void }} props */
export function OrderButtons({ order, onOpen }) {
  /** @type {(label: string, Dialog: OpenDialog["Dialog"]) => unknown} */
  const button = (label, Dialog) => html`<${Button} onClick=${() => onOpen({ Dialog, order })}>${label}<//>`;
  return html`<div class="actions">
    ${order.status === "unpaid" && button(t("Cancel the order"), CancelDialog)}
    ${order.status === "paid" && button(shipLabel(order), ShipDialog)}
    ${order.status === "paid" && button(t("Refund"), RefundDialog)}
    ${order.refundClosed && button(t("Refund again"), RefundAgainDialog)}
    ${order.gone && button(t("The goods came back"), GoodsBackDialog)}
  </div>`;
}

/** @param {OrderDialogProps} props */
const CancelDialog = ({ order, onDone, onClose }) =>
  html`<${FormDialog}
    title=${t("Cancel the order")}
    note=${html`<${OrderLine} order=${order} /><${UnitsFate} order=${order} />`}
    fields=${[]}
    submit=${t("Cancel the order")}
    onSubmit=${() => cancelOrder(`/api/admin/orders/${order.id}`).finally(onDone)}
    onClose=${onClose}
  />`;
