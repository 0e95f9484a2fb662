/** @import { Ticket } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { insist } from "../lib/api.js";
import { useAction, useTakenFocus } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Button, ErrorNotice, loaded } from "../ui/widgets.js";
import { forget } from "./ended-places.js";
import { Payment, useOrder } from "./payment.js";

/** @param {Ticket} ticket */
export const isLive = (ticket) => ["waiting", "reserved", "ordered"].includes(ticket.status);

/** @param {{ saleId: string, ticket: Ticket }} props */
export function TicketCard({ saleId, ticket }) {
  useEffect(() => void (isLive(ticket) || forget(ticket)), [ticket.id, ticket.status]);
  /** @param {string} text */
  const notice = (text, kind = "") => html`<p class="notice ${kind}" role="status">${text}</p>`;
  switch (ticket.status) {
    case "waiting":
      return html`<${InLine} saleId=${saleId} ticket=${ticket} />`;
    case "reserved":
      return notice(t("It's yours! We are writing your order…"), "good");
    case "ordered":
    case "released":
      return html`<${TicketOrder} key=${ticket.status} id=${ticket.orderId} />`;
    case "left":
      return notice(t("You have left the line."));
    case "missed":
      return notice(t("The sale ended before your turn came."));
    case "failed":
      return notice(t("Sorry, we could not complete your order. You have not been charged."), "bad");
  }
}

/** @param {{ saleId: string, ticket: Ticket }} props */
function InLine({ saleId, ticket: { id, position } }) {
  const action = useAction();
  const leave = () => action.run(() => insist("DELETE", `/api/sales/${saleId}/tickets/${id}`));
  return html`<div class="card stack" tabindex="-1" ref=${useTakenFocus(id)}>
    <h2 role="status">${position ? t("You are number {position} in line", { position }) : t("You are in the draw")}</h2>
    <p class="muted">
      ${
        position
          ? t("When an order is cancelled or not paid, its unit goes to the first in line.")
          : t("Your place is drawn when the sale starts.")
      }
    </p>
    <div class="actions"><${Button} busy=${action.busy} onClick=${leave}>${t("Leave the line")}<//></div>
    <${ErrorNotice} error=${action.error} />
  </div>`;
}

/**
 * All of a sale's winners see this at once, so only those who have a payment code poll. The end of an order changes
 * its ticket, which is pushed.
 * @param {{ id: string }} props
 */
function TicketOrder({ id }) {
  const [hasCode, setHasCode] = useState(false);
  const resource = useOrder(id, hasCode);
  return loaded(
    resource,
    (order) =>
      html`<${Payment} order=${order} onChange=${resource.onChange} onCode=${() => setHasCode(true)}>
        <a href="#/orders/${id}">${t("View the order")}</a>
      <//>`,
  );
}
