/** @import { Paged } from "../lib/hooks.js" */
/** @import { Order } from "../lib/types.js" */
import { useEffect, useState } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { dateTime, money } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { address, go, here } from "../lib/router.js";
import { addressLine } from "../shop/address.js";
import { summaryOf } from "../shop/orders.js";
import { StatusBadge, STATUSES } from "../shop/payment.js";
import { Button, ParameterInput, Title } from "../ui/widgets.js";
import { buyerOf, OrderButtons } from "./order-buttons.js";
import { ExportButton, table } from "./parts.js";

/** @type {Record<string, Record<string, string>>} The choices of the status filter that are no status. */
const SPECIAL_STATUSES = { stuck: { stuck: "true" }, "to-ship": { status: "paid", shipped: "false" } };

export function Orders() {
  const filters = Object.fromEntries(address.value.searchParams);
  const { buyer, orderId, saleId, status, since, until } = filters;
  const query = {
    buyer,
    orderId,
    saleId,
    since: instant(since),
    until: instant(until),
    ...(SPECIAL_STATUSES[status] ?? { status }),
  };
  const [refunding, setRefunding] = useState(false);
  /** @type {Paged<Order>} */
  const list = usePaged(withQuery("/api/admin/orders", query), 20, refunding ? 1000 : undefined);
  useEffect(() => setRefunding(list.data?.items.some((order) => order.status === "refunding") ?? false), [list.data]);
  return html`
    <div class="spread heading">
      <${Title} text=${t("Orders")} />
      <div class="actions">
        <${ExportButton} path=${withQuery("/api/admin/orders/export", query)} fileName="orders.csv" />
        <${Button} onClick=${list.reload}>${t("Refresh")}<//>
      </div>
    </div>
    <${Filters} filters=${filters} />
    ${table(list, [
      [t("Order"), (order) => html`${summaryOf(order)}<small><code>${order.id}</code></small>`],
      [
        t("Buyer"),
        (order) =>
          html`${buyerOf(order)}<small>${order.address ? addressLine(order.address) : t("No address")}</small>`,
      ],
      [t("Ordered"), (order) => dateTime(order.createdAt)],
      [t("Total"), (order) => money(order.totalCents)],
      [
        t("Status"),
        ({ status, cancelling, shipment, paymentProblem }) =>
          html`<${StatusBadge} status=${status} cancelling=${cancelling} /><small>${paymentProblem}</small>
            <small>${shipment && `${t("Shipped")}: ${shipment.carrier} ${shipment.trackingNumber}`}</small>`,
      ],
      ["", (order) => html`<${OrderButtons} order=${order} onDone=${list.reload} />`],
    ])}
  `;
}

/**
 * They live in the page's address, so that a search can be linked to.
 * @param {{ filters: Record<string, string> }} props
 */
function Filters({ filters }) {
  /** @param {{ target: HTMLInputElement }} event */
  const changed = ({ target: { name, value } }) => go(here({ [name]: value.trim(), page: "" }));
  const inputs = [
    ["buyer", t("Buyer"), "search"],
    ["orderId", t("Order number"), "search"],
    ["saleId", t("Sale number"), "number"],
    ["since", t("From"), "datetime-local"],
    ["until", t("Until"), "datetime-local"],
  ];
  return html`<div class="form filters" onChange=${changed}>
    ${inputs.map(([name, label, type]) => html`<label><span>${label}</span><${ParameterInput} type=${type} name=${name} /></label>`)}
    <label>
      <span>${t("Status")}</span>
      <select name="status" aria-label=${t("Status")} value=${filters.status ?? ""}>
        <option value="">${t("Any status")}</option>
        <option value="to-ship">${t("Paid, not shipped")}</option>
        ${Object.entries(STATUSES).map(([value, { name }]) => html`<option value=${value}>${t(name)}</option>`)}
        <option value="stuck">${t("Payment problem")}</option>
      </select>
    </label>
  </div>`;
}

/**
 * A time that cannot be read goes to the shop as it is, which then says what is wrong with it.
 * @param {string} [wallClock] in the browser's zone
 */
const instant = (wallClock) => wallClock && (new Date(wallClock).toJSON() ?? wallClock);
