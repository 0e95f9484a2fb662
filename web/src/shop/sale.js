/** @import { Sale, Ticket } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { postOnce } from "../lib/api.js";
import { dateTime, time } from "../lib/format.js";
import { useAction, useNow } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { signInLink } from "../lib/router.js";
import { user } from "../lib/session.js";
import { Button, Countdown, ErrorNotice, loaded, Picture, Stepper, Title } from "../ui/widgets.js";
import { requireSameTerms, useDrawEntry } from "./draw-entry.js";
import { InvitationGate } from "./invitation.js";
import { useLiveSale } from "./live-sale.js";
import { placesChanged } from "./places.js";
import { useProducts } from "./product-cards.js";
import { SalePrice, stateOf, StockBar } from "./sale-parts.js";
import { nameOf, Siblings } from "./siblings.js";
import { isLive, TicketCard } from "./ticket-card.js";

const MAX_QUANTITY = 100;
const REFUSAL_MILLIS = 3000;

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
  const held = tickets.filter(isLive).reduce((sum, ticket) => sum + ticket.quantity, 0);
  const allowed = tickets.some((ticket) => ticket.status === "waiting") ? 0 : sale.limitPerBuyer - held;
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
          ${sale.siblingIds.length > 0 && html`<${Siblings} sale=${sale} products=${products} />`}
          ${state !== "ended" && html`<${StockBar} sale=${sale} />`}
          ${state !== "ended" && allowed > 0 && html`<${InvitationGate} sale=${sale}><${Buying} sale=${sale} allowed=${allowed} onTicket=${got} onRefusal=${refresh} /><//>`}
        </div>
      </div>
      ${tickets
        .filter((ticket, i) => i === 0 || isLive(ticket) || (i < sale.limitPerBuyer && ticket.status !== "left"))
        .map((ticket) => html`<${TicketCard} key=${ticket.id} saleId=${sale.id} ticket=${ticket} />`)}
      <${Rules} sale=${sale} />
    </div>
  </article>`;
}

/** @param {{ sale: Sale, allowed: number, onTicket: (ticket: Ticket, agreed: Sale) => void, onRefusal: () => void }} props */
function Buying({ sale, allowed, onTicket, onRefusal }) {
  const [chosen, setQuantity] = useState(1);
  const action = useAction();
  const now = useNow();
  const state = stateOf(sale, now);
  const max = Math.max(1, Math.min(allowed, MAX_QUANTITY, sale.available - sale.waiting));
  const quantity = Math.min(chosen, max);
  const soldOut = state === "sold_out" || (action.error instanceof Refusal && action.error.code === "sold_out");
  const hasLine = soldOut || (state === "upcoming" && now >= Date.parse(sale.lineOpensAt ?? ""));
  const early = state === "upcoming" && !hasLine;
  // From its start on, a sale's terms cannot change.
  const beforeRepeat = state === "upcoming" ? () => requireSameTerms(sale) : undefined;
  const purchase = () =>
    postOnce(`/api/sales/${sale.id}/purchases`, hasLine ? { wait: true } : { quantity }, undefined, beforeRepeat);
  async function buy() {
    try {
      const ticket = await purchase();
      // An ended ticket answers an earlier click, whose idempotency key was reused. So buy again, with a new key.
      onTicket(isLive(ticket) ? ticket : await purchase(), sale);
    } catch (failure) {
      onRefusal();
      throw failure;
    } finally {
      placesChanged(sale.id);
    }
  }
  // A refusal goes away if the sale is still open, or open again, when the page has had time to hear of the cause.
  useEffect(() => {
    const code = action.error instanceof Refusal ? action.error.code : "";
    if (state !== "open" || !["sold_out", "line_full", "not_started"].includes(code)) return;
    const timer = setTimeout(action.reset, REFUSAL_MILLIS);
    return () => clearTimeout(timer);
  }, [state, action.error]);

  const opens = sale.lineOpensAt
    ? t("The draw opens at {time}", { time: time(sale.lineOpensAt) })
    : t("Opens at {time}", { time: time(sale.startsAt) });
  if (!user.value)
    return html`<div class="buy stack">
      <a class="button primary large" href=${signInLink()}>${t("Sign in to buy")}</a>
    </div>`;
  return html`<div class="buy stack">
    <div class="actions">
      ${max > 1 && !hasLine && html`<${Stepper} value=${quantity} max=${max} onChange=${setQuantity} />`}
      <${Button}
        class="primary large"
        aria-disabled=${early}
        busy=${action.busy}
        onClick=${() => early || action.run(buy)}
      >
        ${hasLine ? t("Join the line") : early ? opens : t("Buy now")}
      <//>
    </div>
    <${ErrorNotice} error=${action.error} />
  </div>`;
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
