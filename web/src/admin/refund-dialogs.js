/** @import { Order } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
/** @import { OrderDialogProps } from "./order-parts.js" */
import { call } from "../lib/api.js";
import { money } from "../lib/format.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { FormDialog } from "../ui/dialog.js";
import { OrderLine, UnitsFate } from "./order-parts.js";

/** @type {(order: Order, restock?: boolean) => Promise<unknown>} */
const refund = (order, restock) => call("POST", `/api/admin/orders/${order.id}/refund`, { restock });

/** @param {OrderDialogProps} props */
export function RefundDialog({ order, onDone, onClose }) {
  // After a restore, the shop does not know which parcels have left.
  const mayHaveLeft = Boolean(order.shipment) || order.shippingHold === "restore";
  /** @type {Field} It has no default, because either answer may make the stock wrong. */
  const question = {
    name: "goods",
    label: order.shipment ? t("Did the goods come back?") : t("Are the goods still here?"),
    choices: [
      ["", t("Choose…")],
      ["here", t("Yes, they are here")],
      ["gone", t("No, they are gone")],
    ],
  };
  // With no answer the shop decides, which is right even if the order was shipped while this dialog was open.
  const submit = (/** @type {{ goods?: string }} */ { goods }) =>
    refund(order, goods ? goods === "here" : undefined).finally(onDone);
  return html`<${FormDialog}
    title=${t("Refund {amount}?", { amount: money(order.totalCents) })}
    note=${html`<${OrderLine} order=${order} /><${UnitsFate} order=${order} ifBack=${mayHaveLeft} />`}
    fields=${mayHaveLeft ? [question] : []}
    submit=${t("Refund")}
    onSubmit=${submit}
    onClose=${onClose}
  />`;
}

/**
 * The first refund has settled where the units are, so this one restocks nothing.
 * @param {OrderDialogProps} props
 */
export const RefundAgainDialog = ({ order, onDone, onClose }) =>
  html`<${FormDialog}
    title=${t("Refund {amount}?", { amount: money(order.totalCents) })}
    note=${html`<${OrderLine} order=${order} />${t("WeChat Pay closed the last refund, and no money went back.")}`}
    fields=${[]}
    submit=${t("Refund again")}
    onSubmit=${() => refund(order, false).finally(onDone)}
    onClose=${onClose}
  />`;

/** @param {OrderDialogProps} props */
export const GoodsBackDialog = ({ order, onDone, onClose }) =>
  html`<${FormDialog}
    title=${t("Did the goods come back?")}
    note=${html`<${OrderLine} order=${order} /><${UnitsFate} order=${order} />`}
    fields=${[]}
    submit=${t("Yes, they are here")}
    onSubmit=${() => refund(order, true).finally(onDone)}
    onClose=${onClose}
  />`;
