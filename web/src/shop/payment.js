/** @import { Resource } from "../lib/hooks.js" */
/** @import { Phrase } from "../lib/i18n.js" */
/** @import { Order, OrderStatus } from "../lib/types.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import QrCreator from "qr-creator";
import { postOnce, withQuery } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { money } from "../lib/format.js";
import { useAction, useFocusHeir, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Button, Countdown, Problem } from "../ui/widgets.js";

/** @type {Record<OrderStatus, { name: Phrase, sentence: Phrase }>} */
export const STATUSES = {
  unpaid: { name: "Unpaid", sentence: "It's yours, once you pay" },
  paid: { name: "Paid", sentence: "Paid. Thank you!" },
  cancelled: { name: "Cancelled", sentence: "This order was cancelled." },
  expired: { name: "Expired", sentence: "This order was not paid in time." },
  refunding: { name: "Refunding", sentence: "Your money is on its way back." },
  refunded: { name: "Refunded", sentence: "Your money has been refunded." },
};

/** @param {{ status: OrderStatus }} props */
export const StatusBadge = ({ status }) => html`<span class="badge ${status}">${t(STATUSES[status].name)}</span>`;

/**
 * An order, followed closely while it waits for money.
 * @param {string} id
 * @returns {Resource<Order>}
 */
export function useOrder(id) {
  const [unpaid, setUnpaid] = useState(true);
  const order = useResource(`/api/orders/${id}`, unpaid ? 1000 : 5000);
  useEffect(() => setUnpaid((order.data?.status ?? "unpaid") === "unpaid"), [order.data]);
  return order;
}

/** @param {{ order: Order, onChange: () => void, children?: import("preact").ComponentChildren }} props */
export function Payment({ order, onChange, children }) {
  const [codeUrl, setCodeUrl] = useState("");
  const action = useAction();
  const pay = () => action.run(async () => setCodeUrl((await postOnce(`/api/orders/${order.id}/payment`)).codeUrl));
  const cancel = () => postOnce(`/api/orders/${order.id}/cancel`).finally(onChange);
  // Known before the code comes, or the card would grow after it has been scrolled into view.
  const demo = useDemo().enabled;
  const card = useFocusHeir(codeUrl);
  const sentence = t(STATUSES[order.status].sentence);

  if (order.status !== "unpaid") {
    return html`<p class="notice spread ${order.status === "paid" ? "good" : ""}" role="status">
      ${sentence}${children}
    </p>`;
  }
  return html`<div class="card stack" tabindex="-1" ref=${card}>
    <div class="spread">
      <h2 role="status">${sentence}</h2>
      <span class="muted">${t("Time left")} <${Countdown} until=${order.payBy} /></span>
    </div>
    ${codeUrl && html`<${Code} codeUrl=${codeUrl} cents=${order.totalCents} demo=${demo} />`}
    <div class="actions">
      ${
        !codeUrl &&
        html`<${Button} class="pay large" busy=${action.busy} onClick=${pay}>
          ${t("Pay {amount} with WeChat", { amount: money(order.totalCents) })}
        <//>`
      }
      <${DialogButton}
        label=${t("Cancel the order")}
        title=${t("Cancel this order?")}
        note=${t("What you ordered goes back on sale.")}
        onSubmit=${cancel}
      />
    </div>
    <${Problem} error=${action.error} />
  </div>`;
}

/** @param {{ codeUrl: string, cents: number, demo: boolean }} props */
function Code({ codeUrl, cents, demo }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useEffect(() => {
    if (canvas.current) QrCreator.render({ text: codeUrl, size: 320, radius: 0 }, canvas.current);
  }, [codeUrl]);
  return html`<div class="code">
    <canvas ref=${canvas} role="img" aria-label=${t("QR code")} />
    <div class="stack">
      <span class="price">${money(cents)}</span>
      ${
        demo
          ? html`<p class="muted">${t("This is a demo, so no money moves. The sandbox stands in for your phone.")}</p>
              <a class="button pay" target="_blank" href=${withQuery("/sandbox", { codeUrl })}
                >${t("Pay in the sandbox")}</a
              >`
          : html`<p class="muted">${t("Scan the code with WeChat.")}</p>`
      }
    </div>
  </div>`;
}
