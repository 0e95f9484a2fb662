/** @import { Paged, Resource } from "../lib/hooks.js" */
/** @import { Order, OrderSum } from "../../api/types.js" */
/** @import { OpenDialog } from "./order-buttons.js" */
import { useEffect, useState } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { errorText } from "../errors/explain.js";
import { dateTime, money } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go, here, pageUrl } from "../lib/router.js";
import { addressLine } from "../shop/address.js";
import { StatusBadge, STATUSES, summaryOf } from "../shop/payment.js";
import { Button, ParameterInput, Title } from "../ui/widgets.js";
import { OrderButtons } from "./order-buttons.js";
import { BlockedBadge, buyerOf, shipmentLine } from "./order-parts.js";
import { ParcelImport } from "./parcel-import.js";
import { Done, ExportButton, table } from "./parts.js";

/** @type {Record<string, Record<string, string>>} The choices of the status filter that are no status. */
const SPECIAL_STATUSES = {
  stuck: { stuck: "true" },
  held: { held: "true" },
  "to-ship": { status: "paid", shipped: "false" },
};

export function Orders() {
  const filters = Object.fromEntries(pageUrl.value.searchParams);
  const { buyer, name, orderId, saleId, status, since, until } = filters;
  const query = {
    buyer,
    name,
    orderId,
    saleId,
    since: instant(since),
    until: instant(until),
    ...(SPECIAL_STATUSES[status] ?? { status }),
  };
  // The dialog is not part of its row. It keeps the order as it was at the click, and stays if the row leaves the list.
  const [opened, open] = useState(/** @type {OpenDialog | undefined} */ (undefined));
  const [refunding, setRefunding] = useState(false);
  /** @type {Paged<Order>} */
  const list = usePaged(withQuery("/api/admin/orders", query), 20, refunding ? 1000 : undefined);
  useEffect(() => setRefunding(list.data?.items.some((order) => order.status === "refunding") ?? false), [list.data]);
  /** @type {Resource<OrderSum>} */
  const sum = useResource(withQuery("/api/admin/orders/summary", query));
  const [done, setDone] = useState("");
  function reload(text = "") {
    setDone(text);
    list.reload();
    sum.reload();
  }
  return html`
    <div class="spread heading">
      <${Title} text=${t("Orders")} />
      <div class="actions">
        <${ExportButton} path=${withQuery("/api/admin/orders/export", query)} fileName="orders.csv" />
        <${Button} onClick=${() => reload()}>${t("Refresh")}<//>
      </div>
    </div>
    <${ParcelImport} onDone=${reload} />
    <${Done} text=${done} />
    <${Filters} filters=${filters} />
    ${sum.data && html`<p class="sum">${t("Orders: {count}. Together: {total}.", { count: sum.data.count, total: money(sum.data.totalCents) })}</p>`}
    ${table(list, [
      [t("Order"), (order) => html`${summaryOf(order)} <small><code>${order.id}</code></small>`],
      [
        t("Buyer"),
        (order) =>
          html`${buyerOf(order)}<${BlockedBadge} order=${order} />${" "}<small class="line"
              >${order.address ? addressLine(order.address) : t("No address")}</small
            >`,
      ],
      [t("Placed"), (order) => dateTime(order.createdAt)],
      [t("Total"), (order) => money(order.totalCents)],
      [t("Status"), (order) => html`<${Status} order=${order} />`],
      ["", (order) => html`<${OrderButtons} order=${order} onOpen=${open} />`],
    ])}
    ${opened && html`<${opened.Dialog} order=${opened.order} onDone=${() => reload()} onClose=${() => open(undefined)} />`}
  `;
}

/** @param {{ order: Order }} props */
function Status({ order: { status, cancelling, shipment, shippingHold, gone, paymentError } }) {
  const notes = [
    paymentError && errorText(paymentError),
    shipment && shipmentLine(shipment),
    shippingHold === "restore" && t("On hold: it may have left since the backup."),
    shippingHold === "payment_check" && t("On hold: WeChat Pay has yet to confirm it."),
    gone && t("The goods did not come back."),
  ];
  return html`<${StatusBadge} status=${status} cancelling=${cancelling} />
    ${notes.map((note) => note && html`<small class="line">${note}</small>`)}`;
}

/**
 * The filters are kept in the page's URL, so that a search can be linked to.
 * @param {{ filters: Record<string, string> }} props
 */
function Filters({ filters }) {
  /** @param {{ target: HTMLInputElement }} event */
  const changed = ({ target: { name, value } }) => go(here({ [name]: value.trim(), page: "" }));
  const inputs = [
    ["name", t("Buyer or recipient"), "search"],
    ...(filters.buyer ? [["buyer", t("Name"), "search"]] : []), // From the list of accounts.
    ["orderId", t("Order number"), "search"],
    ["saleId", t("Sale number"), "number"],
    ["since", t("From"), "datetime-local"],
    ["until", t("Until"), "datetime-local"],
  ];
  return html`<div class="form filters" onChange=${changed}>
    ${inputs.map(([name, label, type]) => html`<label key=${name}><span>${label}</span><${ParameterInput} type=${type} name=${name} /></label>`)}
    <label>
      <span>${t("Status")}</span>
      <select name="status" aria-label=${t("Status")} value=${filters.status ?? ""}>
        <option value="">${t("Any status")}</option>
        <option value="to-ship">${t("Paid, not shipped")}</option>
        <option value="held">${t("On hold after a restore")}</option>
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
