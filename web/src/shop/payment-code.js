/** @import { Order, PaymentCode } from "../../api/types.js" */
import { useEffect, useRef, useState } from "preact/hooks";
import QrCreator from "qr-creator";
import { call, withQuery } from "../lib/api.js";
import { money } from "../lib/format.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { pause, Refusal } from "../lib/http.js";
import { language, t } from "../lib/i18n.js";
import { Store, useStore } from "../lib/store.js";

/** A phone cannot scan its own screen, so it pays by H5: a link that opens WeChat. */
export const onPhone = /Mobi|Android/.test(navigator.userAgent);

/** WeChat's own browser does not follow H5 links. */
export const insideWeChat = navigator.userAgent.includes("MicroMessenger");

const WORTH_WAITING = ["offline", "unavailable", "rate_limited"];

/** The order that the user has last gone to another page to pay for. It outlives a reload, and other tabs see it. */
const leftFor = new Store(localStorage.getItem("leftToPay") ?? "");

/** @param {string} orderId */
function setLeftFor(orderId) {
  localStorage.setItem("leftToPay", orderId);
  leftFor.set(orderId);
}

/**
 * Whether the user has gone to pay this order, so that the money may be on its way.
 * @param {string} orderId
 * @returns {[hasLeft: boolean, hasNotPaid: () => void]}
 */
export const useLeftToPay = (orderId) => [useStore(leftFor) === orderId, () => setLeftFor("")];

/**
 * Asks for an order's payment code. While the shop is busy it asks again when it is told to, until the page is left.
 * @param {string} orderId
 */
export function usePaymentCode(orderId) {
  const [code, setCode] = useState(/** @type {PaymentCode} */ ({}));
  const [waiting, setWaiting] = useState(false);
  const action = useAction();
  const method = useRef("native");
  const shown = useRef(true);
  useEffect(() => () => void (shown.current = false), []);

  async function askUntilAnswered() {
    while (shown.current) {
      try {
        return setCode(await call("POST", `/api/orders/${orderId}/payment`, { method: method.current }));
      } catch (failure) {
        if (!(failure instanceof Refusal && WORTH_WAITING.includes(failure.code))) throw failure;
        setWaiting(true);
        // Retry-After has whole seconds only. The random part spreads the buyers within that second.
        await pause((failure.retryAfterSeconds + Math.random()) * 1000);
      }
    }
  }

  /** @param {"native" | "h5"} wanted While it waits, a new choice is used for the next try. */
  function ask(wanted) {
    method.current = wanted;
    action.run(async () => {
      // After a sale the request may wait in the gateway's queue.
      const slow = setTimeout(() => setWaiting(true), 2000);
      try {
        await askUntilAnswered();
      } finally {
        clearTimeout(slow);
        setWaiting(false);
      }
    });
  }
  return { code, waiting, ask, busy: action.busy, error: action.error };
}

/** @param {{ codeUrl: string, order: Order, demo: boolean }} props */
export function QrCode({ codeUrl, order, demo }) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  useEffect(() => {
    if (canvas.current) QrCreator.render({ text: codeUrl, size: 320, radius: 0 }, canvas.current);
  }, [codeUrl]);
  return html`<div class="code">
    <canvas ref=${canvas} role="img" aria-label=${t("QR code")} />
    <div class="stack">
      <span class="price">${money(order.totalCents)}</span>
      ${
        demo
          ? html`<p class="muted">${t("This is a demo, so no money moves. The sandbox stands in for your phone.")}</p>
              <a
                class="button pay"
                target="_blank"
                onClick=${() => setLeftFor(order.id)}
                href=${withQuery("/sandbox", { codeUrl, lang: language.value, back: `/#/orders/${order.id}` })}
                >${t("Pay in the sandbox")}</a
              >`
          : html`<p class="muted">${t("Scan the code with WeChat.")}</p>`
      }
    </div>
  </div>`;
}

/**
 * Follows an H5 link at once. WeChat Pay checks the Referer header, which the shop's other links do not send.
 * @param {{ code: PaymentCode, orderId: string, demo: boolean }} props
 */
export function H5Link({ code, orderId, demo }) {
  const link = useRef(/** @type {HTMLAnchorElement | null} */ (null));
  useEffect(() => {
    link.current?.click();
    setLeftFor(orderId);
  }, [code]);
  const back = encodeURIComponent(`${location.origin}/#/orders/${orderId}`);
  const forSandbox = demo ? `&lang=${language.value}` : "";
  return html`<a
    hidden
    ref=${link}
    referrerpolicy="origin"
    href="${code.redirectUrl}&redirect_url=${back}${forSandbox}"
  />`;
}
