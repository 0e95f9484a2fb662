/** @import { Resource } from "../lib/hooks.js" */
/** @import { Sale } from "../lib/types.js" */
import { useState } from "preact/hooks";
import { postOnce } from "../lib/api.js";
import { dateTime, time } from "../lib/format.js";
import { useAction, useNow, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { signInLink } from "../lib/router.js";
import { user } from "../lib/session.js";
import { Button, Countdown, loaded, Picture, Problem, Stepper, Title } from "../ui/widgets.js";
import { InvitationGate } from "./invitation.js";
import { useProducts } from "./product-cards.js";
import { SalePrice, stateOf, StockBar } from "./sale-parts.js";
import { nameOf, Siblings } from "./siblings.js";
import { isLive, TicketCard } from "./ticket-card.js";
import { useTickets } from "./tickets.js";

const MAX_QUANTITY = 100;

/** @param {{ id: string }} props */
export function SalePage({ id }) {
  /** @type {Resource<Sale>} */
  const resource = useResource(`/api/sales/${id}`, 1000);
  return loaded(resource, (sale) => html`<${SaleDetail} sale=${sale} />`);
}

/** @param {{ sale: Sale }} props */
function SaleDetail({ sale }) {
  const product = useProducts([sale.productId]).get(sale.productId);
  const { tickets, add } = useTickets(sale.id);
  const state = stateOf(sale, useNow());
  const held = tickets.filter(isLive).reduce((sum, ticket) => sum + ticket.quantity, 0);
  const allowed = tickets.some((ticket) => ticket.status === "waiting") ? 0 : sale.limitPerBuyer - held;

  return html`<article class="detail">
    <${Picture} url=${product?.imageUrl} />
    <div class="stack">
      <${Title} text=${nameOf(sale, product)} />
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
          ${sale.siblingIds.length > 0 && html`<${Siblings} sale=${sale} />`}
          <${StockBar} sale=${sale} />
          ${state !== "ended" && allowed > 0 && html`<${InvitationGate} sale=${sale}><${Buying} sale=${sale} allowed=${allowed} onTicket=${add} /><//>`}
        </div>
      </div>
      ${tickets
        .filter((ticket, i) => i === 0 || isLive(ticket))
        .map((ticket) => html`<${TicketCard} key=${ticket.id} saleId=${sale.id} ticket=${ticket} />`)}
      <${Rules} sale=${sale} />
    </div>
  </article>`;
}

/** @param {{ sale: Sale, allowed: number, onTicket: (ticket: any) => void }} props */
function Buying({ sale, allowed, onTicket }) {
  const [chosen, setQuantity] = useState(1);
  const action = useAction();
  const now = useNow();
  const state = stateOf(sale, now);
  const max = Math.min(allowed, MAX_QUANTITY);
  const quantity = Math.min(chosen, max);
  const hasLine = state === "sold_out" || (state === "upcoming" && now >= Date.parse(sale.lineOpensAt ?? ""));
  const early = state === "upcoming" && !hasLine;
  const purchase = () => postOnce(`/api/sales/${sale.id}/purchases`, hasLine ? { wait: true } : { quantity });
  const buy = () =>
    action.run(async () => {
      const ticket = await purchase();
      // A ticket that has ended is the answer to an earlier click, whose key was kept.
      onTicket(isLive(ticket) ? ticket : await purchase());
    });

  if (!user.value) return html`<a class="button primary large" href=${signInLink()}>${t("Sign in to buy")}</a>`;
  return html`
    <div class="actions">
      ${max > 1 && !hasLine && html`<${Stepper} value=${quantity} max=${max} onChange=${setQuantity} />`}
      <${Button} class="primary large" aria-disabled=${early} busy=${action.busy} onClick=${early ? undefined : buy}>
        ${hasLine ? t("Join the line") : early ? t("Opens at {time}", { time: time(sale.startsAt) }) : t("Buy now")}
      <//>
    </div>
    <${Problem} error=${action.error} />
  `;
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
        ${t("Places taken before the start are drawn by lot, so there is no need to hurry.")}
        <details>
          <summary>${t("Check the draw")}</summary>
          ${t("SHA-256 of the seed")} <code>${sale.seedHash}</code>
          ${sale.seed && html`${t("Seed")} <code>${sale.seed}</code>`}
        </details>
      </li>`
    }
  </ul>`;
