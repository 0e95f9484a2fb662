/** @import { BillDay, Page, PaymentMismatch, Reconciliation } from "../../api/types.js" */
/** @import { Paged, Resource } from "../lib/hooks.js" */
/** @import { Phrase } from "../lib/i18n.js" */
import { useState } from "preact/hooks";
import { call, withQuery } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { useDemo } from "../lib/demo.js";
import { errorText } from "../errors/explain.js";
import { count, dateTime, money } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Title } from "../ui/widgets.js";
import { Done, table } from "./parts.js";

/** @type {Record<PaymentMismatch["reason"], [what: Phrase, advice: Phrase]>} */
const REASONS = {
  no_order: ["A payment with no order", "Refund it in WeChat Pay's merchant platform, or deliver the goods."],
  wrong_amount: ["A payment of the wrong amount", "Refund it in WeChat Pay's merchant platform, or deliver the goods."],
  partial_refund: ["A refund of part of an order", "It was made outside the shop. Check that it was meant."],
};

const HOUR_MILLIS = 3_600_000;

/** @param {number} daysAgo A bill's day is in China's time, which is UTC+8 all year. */
const dayInChina = (daysAgo) => new Date(now() + (8 - 24 * daysAgo) * HOUR_MILLIS).toISOString().slice(0, 10);

/** What the provider's daily bills have, and the shop cannot account for. */
export function Payments() {
  /** @type {Paged<PaymentMismatch>} */
  const mismatches = usePaged("/api/admin/payments/mismatches");
  /** @type {Resource<Page<BillDay>>} */
  const bills = useResource("/api/admin/payments/bills");
  const [done, setDone] = useState("");
  // Only the sandbox has a bill for today.
  const newestDay = dayInChina(useDemo().enabled ? 0 : 1);

  /** @param {{ day: string }} values */
  async function reconcile({ day }) {
    setDone("");
    /** @type {Reconciliation} */
    const result = await call("POST", withQuery("/api/admin/payments/reconcile", { day })).finally(() => {
      mismatches.reload();
      bills.reload();
    });
    setDone(
      t("The bill of {day} is reconciled. Payments and refunds in it: {lines}. Being checked again: {rechecked}.", {
        day,
        lines: result.lines,
        rechecked: result.rechecked,
      }),
    );
  }

  return html`
    <div class="spread heading">
      <${Title} text=${t("Payments")} />
      <${DialogButton}
        label=${t("Reconcile now")}
        kind="primary"
        note=${t("The shop compares its orders with WeChat Pay's bill once a day. This does it now, and is safe to repeat.")}
        fields=${[{ name: "day", label: t("The bill's day, in China's time"), type: "date", value: newestDay }]}
        onSubmit=${reconcile}
      />
    </div>
    <${Done} text=${done} />
    <section class="stack">
      <h2>${t("In the bill, and not accounted for")}</h2>
      <p class="muted">${t("The shop never refunds these by itself.")}</p>
      <${Mismatches} list=${mismatches} />
    </section>
    <section class="stack">
      <h2>${t("Daily bills")}</h2>
      <${Bills} list=${bills} />
    </section>
  `;
}

/** @param {{ list: Paged<PaymentMismatch> }} props */
const Mismatches = ({ list }) =>
  table(list, [
    [
      t("Cause"),
      ({ reason }) => html`<b>${t(REASONS[reason][0])}</b><small class="line">${t(REASONS[reason][1])}</small>`,
    ],
    [t("Numbers"), (mismatch) => html`<${Numbers} mismatch=${mismatch} />`],
    [t("Time"), (mismatch) => dateTime(mismatch.occurredAt)],
    [t("Amount"), (mismatch) => money(mismatch.amountCents)],
    [
      "",
      ({ id, orderId, amountCents, transactionId }) =>
        html`<div class="actions">
          ${orderId && html`<a class="button" href="#${withQuery("/admin/orders", { orderId })}">${t("Order")}</a>`}
          <${DialogButton}
            label=${t("Mark as dealt with")}
            note=${t("{amount}, transaction {number}. It leaves this list, and no money moves.", { amount: money(amountCents), number: transactionId })}
            onSubmit=${() => call("POST", `/api/admin/payments/mismatches/${id}/resolve`).then(list.reload)}
          />
        </div>`,
    ],
  ]);

/**
 * The numbers by which an admin finds the mismatch in WeChat Pay's merchant platform.
 * @param {{ mismatch: PaymentMismatch }} props
 */
function Numbers({ mismatch }) {
  const numbers = [
    [t("Transaction number"), mismatch.transactionId],
    [t("Merchant's order number"), mismatch.tradeNumber],
    [t("Refund number"), mismatch.refundNumber],
  ];
  return numbers.map(([name, number]) => number && html`<small>${name} <code>${number}</code></small>`);
}

/** @param {{ list: Resource<Page<BillDay>> }} props */
function Bills({ list }) {
  const data = list.data && { items: list.data.items.map((bill) => ({ ...bill, id: bill.day })), next: null };
  return table({ ...list, data }, [
    [t("Day"), (bill) => bill.day],
    [t("Payments and refunds"), (bill) => (bill.reconciledAt ? count(bill.lines ?? 0) : "–")],
    [
      t("Status"),
      ({ reconciledAt, error }) =>
        reconciledAt
          ? t("Reconciled on {time}", { time: dateTime(reconciledAt) })
          : html`<span class="badge unpaid">${t("Not reconciled yet")}</span
              ><small>${error && errorText(error)}</small>`,
    ],
  ]);
}
