/** @import { Sale, Ticket } from "../../api/types.js" */
import { useEffect } from "preact/hooks";
import { dateTime, money, time } from "../lib/format.js";
import { useNow } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Countdown, ErrorNotice, loaded, Picture, Title } from "../ui/widgets.js";
import { Buying } from "./buying.js";
import { useDrawEntry } from "./draw-entry.js";
import { useWaitedFor } from "./ended-places.js";
import { InvitationGate } from "./invitation.js";
import { useLiveSale } from "./live-sale.js";
import { placesChanged } from "./places.js";
import { useProducts } from "./product-cards.js";
import { SalePrice, stateOf, StockBar } from "./sale-parts.js";
import { nameOf, optionOf, Siblings, useHeldElsewhere } from "./siblings.js";
import { isLive, TicketCard } from "./ticket-card.js";

/** @param {{ id: string }} props */
export function SalePage({ id }) {
  const { sale, ...live } = useLiveSale(id);
  return loaded(sale, (data) => html`<${SaleDetail} sale=${data} ...${live} />`);
}

/** @param {Omit<ReturnType<typeof useLiveSale>, "sale"> & { sale: Sale }} props */
function SaleDetail({ sale, tickets, addTicket, refresh, crowded }) {
  const products = useProducts([sale, ...(sale.siblings ?? [])].map((each) => each.productId));
  const product = products.get(sale.productId);
  const entry = useDrawEntry(sale);
  const state = stateOf(sale, useNow());
  useEffect(() => void (tickets.length > 0 && placesChanged(sale.id)), [tickets.map((ticket) => ticket.status).join()]);
  useWaitedFor(tickets);
  const elsewhere = useHeldElsewhere(sale, products);
  const held = [...tickets.filter(isLive), ...elsewhere].reduce((sum, ticket) => sum + ticket.quantity, 0);
  // At the limit, a place in another size's line can be given up for this size.
  const toLeave = held >= sale.limitPerBuyer ? elsewhere.find((ticket) => ticket.status === "waiting") : undefined;
  const allowed = tickets.some((ticket) => ticket.status === "waiting")
    ? 0
    : sale.limitPerBuyer - held + (toLeave ? 1 : 0);
  const what = [sale.siblingIds.length > 0 ? optionOf(sale, products) : product?.option, money(sale.priceCents)]
    .filter(Boolean)
    .join(" · ");
  /** @type {(ticket: Ticket, agreed: Sale) => void} */
  function got(ticket, agreed) {
    addTicket(ticket);
    if (ticket.status === "waiting") entry.remember({ ticket, agreed });
  }

  return html`<article class="detail">
    <${Picture} url=${product?.imageUrl} size="large" />
    <div class="stack">
      <${Title} text=${nameOf(sale, product)} />
      <${ErrorNotice} error=${entry.error} />
      ${crowded && html`<p class="notice warning" role="status">${t("So many people are here that this page updates slowly. You can still buy, and need not reload.")}</p>`}
      <p class="description">${product?.description}</p>
      <div class="card deal">
        <p class="slot spread ${state === "open" || state === "sold_out" ? "live" : ""}">
          <strong>${state === "ended" ? t("The sale has ended.") : t("Flash sale")}</strong>
          ${
            state === "upcoming"
              ? html`<span>${t("Starts in")} <${Countdown} until=${sale.startsAt} /></span>`
              : state !== "ended" && html`<span>${t("Ends in")} <${Countdown} until=${sale.endsAt} /></span>`
          }
        </p>
        <div class="stack">
          <${SalePrice} sale=${sale} product=${product} />
          ${sale.siblingIds.length > 0 && html`<${Siblings} sale=${sale} products=${products} held=${elsewhere} />`}
          ${state !== "ended" && html`<${StockBar} sale=${sale} />`}
          ${state !== "ended" && allowed > 0 && html`<${InvitationGate} sale=${sale}><${Buying} sale=${sale} what=${what} allowed=${allowed} toLeave=${toLeave} onTicket=${got} onRefusal=${refresh} /><//>`}
        </div>
      </div>
      ${tickets
        .filter((ticket, i) => i === 0 || isLive(ticket) || (i < sale.limitPerBuyer && ticket.status !== "left"))
        .map((ticket) => html`<${TicketCard} key=${ticket.id} saleId=${sale.id} ticket=${ticket} />`)}
      <${Rules} sale=${sale} />
    </div>
  </article>`;
}

/** @param {{ sale: Sale }} props */
const Rules = ({ sale }) =>
  html`<ul class="rules">
    <li>
      ${t(sale.siblingIds.length ? "At most {limit} for each shopper, in all options together." : "At most {limit} for each shopper.", { limit: sale.limitPerBuyer })}
    </li>
    ${sale.inviteOnly && html`<li>${t("By invitation")}</li>`}
    ${sale.accountsBefore && html`<li>${t("For accounts made before {time}.", { time: dateTime(sale.accountsBefore) })}</li>`}
    <li>
      ${
        sale.payWithinSeconds % 60
          ? t("Pay within {seconds} s, or it goes to the next in line.", { seconds: sale.payWithinSeconds })
          : t("Pay within {minutes} min, or it goes to the next in line.", { minutes: sale.payWithinSeconds / 60 })
      }
    </li>
    ${
      sale.lineOpensAt &&
      html`<li>
        ${t("The draw takes entries from {from} until {until}. Places are drawn by lot, and whoever comes later is behind them all.", { from: time(sale.lineOpensAt), until: time(sale.startsAt) })}
        <details>
          <summary>${t("Check the draw")}</summary>
          ${t("SHA-256 of the seed")} <code>${sale.seedHash}</code>
          ${sale.seed && html`${t("Seed")} <code>${sale.seed}</code>`}
        </details>
      </li>`
    }
  </ul>`;
