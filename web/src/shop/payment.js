/** @import { Resource } from "../lib/hooks.js" */
/** @import { Phrase } from "../lib/i18n.js" */
/** @import { Order } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { call, insist } from "../lib/api.js";
import { hasPassed } from "../lib/clock.js";
import { useDemo } from "../lib/demo.js";
import { money } from "../lib/format.js";
import { useNow, useResource, useReturn, useTakenFocus } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Button, Countdown, ErrorNotice } from "../ui/widgets.js";
import { Delivery } from "./address.js";
import { H5Link, insideWeChat, onPhone, QrCode, useLeftToPay, usePaymentCode } from "./payment-code.js";

/** @type {Record<Order["status"], { name: Phrase, sentence: Phrase }>} */
export const STATUSES = {
  unpaid: { name: "Unpaid", sentence: "It's yours, once you pay" },
  paid: { name: "Paid", sentence: "Paid. Thank you!" },
  cancelled: { name: "Cancelled", sentence: "This order was cancelled." },
  expired: { name: "Expired", sentence: "This order was not paid in time." },
  refunding: { name: "Refunding", sentence: "Your money is on its way back." },
  refunded: { name: "Refunded", sentence: "Your money has been refunded." },
};

/** @param {Order} order */
export const summaryOf = (order) => order.items.map((item) => `${item.name} × ${item.quantity}`).join(", ");

/** @param {Pick<Order, "status" | "cancelling">} props */
export const StatusBadge = ({ status, cancelling }) =>
  html`<span class="badge ${status}">${t(cancelling ? "Cancelling" : STATUSES[status].name)}</span>`;

/**
 * While the provider fails, the shop answers 503 although it has recorded the cancellation. The order shows whether it has.
 * @param {string} path of the order
 */
export async function cancelOrder(path) {
  try {
    await call("POST", `${path}/cancel`);
  } catch (failure) {
    if (!(failure instanceof Refusal && failure.isTemporary)) throw failure;
    if (!(await insist("GET", path)).cancelling) await insist("POST", `${path}/cancel`);
  }
}

const POLL_MILLIS = 2000;

/** The shop may move a deadline while a buyer waits for a payment code, so the page looks again before it. */
const NEAR_THE_DEADLINE_MILLIS = 10_000;

/** @typedef {(order?: Order) => void} OnChange Without the changed order, it is read again. */

/**
 * An order. It is read again when the user returns to the tab, and polled while it is about to change.
 * @param {string} id
 * @param {boolean} mayBePaying whether money for it may be on its way
 * @returns {Resource<Order> & { onChange: OnChange }}
 */
export function useOrder(id, mayBePaying) {
  const [changing, setChanging] = useState(false);
  const order = useResource(`/api/orders/${id}`, changing ? POLL_MILLIS : undefined);
  useReturn(order.reload);
  const { status, cancelling, payBy = "" } = order.data ?? {};
  const isNearlyDue = Date.parse(payBy) - useNow() < NEAR_THE_DEADLINE_MILLIS;
  const expected = status === "refunding" || (status === "unpaid" && (mayBePaying || cancelling || isNearlyDue));
  useEffect(() => setChanging(expected), [expected]);
  return { ...order, onChange: (changed) => (changed ? order.replace(changed) : order.reload()) };
}

/** @param {{ order: Order, onChange: OnChange, onCode?: () => void, children?: import("preact").ComponentChildren }} props */
export function Payment({ order, onChange, onCode, children }) {
  const { code, waiting, ask, busy, error } = usePaymentCode(order.id);
  const { codeUrl } = code;
  // A refusal counts too: it may mean that the order was paid somewhere else.
  useEffect(() => void ((codeUrl || code.redirectUrl || error) && onCode?.()), [code, error]);
  const [leftToPay, stay] = useLeftToPay(order.id);
  const checking = leftToPay && !codeUrl;
  useEffect(() => void (checking && onCode?.()), [checking]);
  const paysByLink = onPhone && !insideWeChat;
  const cancel = () => cancelOrder(`/api/orders/${order.id}`).finally(onChange);
  // Read before the payment code comes, or the card would grow after it has been scrolled into view.
  const demo = useDemo().enabled;
  const card = useTakenFocus(`${codeUrl} ${Boolean(order.address)} ${order.status === "paid"} ${checking}`);
  const sentence = t(STATUSES[order.status].sentence);
  useNow();
  const overdue = hasPassed(order.payBy);

  if (order.status === "unpaid" && (order.cancelling || overdue)) {
    return html`<p class="notice spread" role="status">
      ${t(order.cancelling ? "This order is being cancelled. We are waiting for WeChat Pay to confirm that it is unpaid." : "The time to pay has run out. We are checking whether a payment came in.")}${children}
    </p>`;
  }
  if (order.status !== "unpaid") {
    return html`<p
        class="notice spread ${order.status === "paid" ? "good" : ""}"
        role="status"
        tabindex="-1"
        ref=${order.status === "paid" ? card : undefined}
      >
        ${sentence}${" "}${children}
      </p>
      ${(order.status === "paid" || order.shipment) && html`<div class="card stack"><${Delivery} order=${order} onChange=${onChange} /></div>`}`;
  }
  const link = code.redirectUrl && html`<${H5Link} key="link" code=${code} orderId=${order.id} demo=${demo} />`;
  if (checking) {
    return html`<div class="card stack" tabindex="-1" ref=${card}>
      <h2 role="status">${t("We are checking your payment…")}</h2>
      ${link}
      <p class="muted">${t("That takes a few seconds. This page changes by itself.")}</p>
      <div class="spread">
        <${Button} onClick=${stay}>${t("I have not paid yet")}<//>
        <span class="muted">${t("Time left")} <${Countdown} until=${order.payBy} /></span>
      </div>
    </div>`;
  }
  return html`<div class="card stack" tabindex="-1" ref=${card}>
    <div class="spread">
      <h2 role="status">${sentence}</h2>
      <span class="muted">${t("Time left")} <${Countdown} until=${order.payBy} /></span>
    </div>
    <p><b>${summaryOf(order)}</b></p>
    ${!order.address && html`<${Delivery} order=${order} onChange=${onChange} />`}
    ${codeUrl && html`<${QrCode} codeUrl=${codeUrl} order=${order} demo=${demo} />`} ${link}
    ${waiting && html`<p class="notice" role="status">${t("Waiting for your payment code. Keep this page open: your order is kept while you wait.")}</p>`}
    ${onPhone && insideWeChat && html`<p class="muted">${t("To pay on this phone, open this page in its browser.")}</p>`}
    <div class="actions">
      ${
        order.address &&
        (!codeUrl || paysByLink) &&
        html`<${Button} class="pay large" busy=${busy} onClick=${() => ask(paysByLink ? "h5" : "native")}>
          ${t("Pay {amount} with WeChat", { amount: money(order.totalCents) })}
        <//>`
      }
      ${order.address && paysByLink && !codeUrl && html`<${Button} onClick=${() => ask("native")}>${t("Show a QR code")}<//>`}
      <${DialogButton}
        label=${t("Cancel the order")}
        title=${t("Cancel this order?")}
        note=${t("What you ordered goes back on sale.")}
        onSubmit=${cancel}
      />
    </div>
    <${ErrorNotice} error=${error} />
    ${order.address && html`<${Delivery} order=${order} onChange=${onChange} />`}
  </div>`;
}
