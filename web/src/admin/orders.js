/** @import { Paged } from "../lib/hooks.js" */
/** @import { Order } from "../lib/types.js" */
import { call, withQuery } from "../lib/api.js";
import { dateTime, money } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go } from "../lib/router.js";
import { summaryOf } from "../shop/orders.js";
import { StatusBadge, STATUSES } from "../shop/payment.js";
import { DialogButton } from "../ui/dialog.js";
import { Button, Title } from "../ui/widgets.js";
import { table } from "./parts.js";

export function Orders() {
  const { saleId = "", status = "" } = Object.fromEntries(address.value.searchParams);
  /** @type {Paged<Order>} */
  const list = usePaged(
    withQuery("/api/admin/orders", status === "stuck" ? { saleId, stuck: "true" } : { saleId, status }),
  );
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const filter = ({ currentTarget: { name, value } }) =>
    go(withQuery("/admin/orders", { saleId, status, [name]: value }));
  return html`
    <div class="spread heading">
      <${Title} text=${t("Orders")} />
      <div class="actions">
        <input
          type="number"
          min="1"
          name="saleId"
          aria-label=${t("Sale number")}
          placeholder=${t("Sale number")}
          defaultValue=${saleId}
          onChange=${filter}
        />
        <select name="status" aria-label=${t("Status")} value=${status} onChange=${filter}>
          <option value="">${t("Any status")}</option>
          ${Object.entries(STATUSES).map(([value, { name }]) => html`<option value=${value}>${t(name)}</option>`)}
          <option value="stuck">${t("Payment problem")}</option>
        </select>
        <${Button} onClick=${list.reload}>${t("Refresh")}<//>
      </div>
    </div>
    ${table(list, [
      [t("Order"), (order) => html`${summaryOf(order)}<small><code>${order.id}</code></small>`],
      [t("Buyer"), (order) => `#${order.buyerId}`],
      [t("Ordered"), (order) => dateTime(order.createdAt)],
      [t("Total"), (order) => money(order.totalCents)],
      [t("Status"), (order) => html`<${StatusBadge} status=${order.status} /><small>${order.paymentProblem}</small>`],
      [
        "",
        (order) =>
          (order.status === "paid" || order.refundClosed) &&
          html`<div class="actions">
            <${DialogButton}
              label=${order.refundClosed ? t("Refund again") : t("Refund")}
              title=${t("Refund {amount}?", { amount: money(order.totalCents) })}
              note=${order.refundClosed ? t("WeChat Pay closed the last refund, and no money went back.") : t("{name} goes back on sale.", { name: summaryOf(order) })}
              onSubmit=${() => call("POST", `/api/admin/orders/${order.id}/refund`).then(list.reload)}
            />
          </div>`,
      ],
    ])}
  `;
}
