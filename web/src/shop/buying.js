/** @import { Sale, Ticket } from "../../api/types.js" */
/** @import { HeldElsewhere } from "./siblings.js" */
import { useEffect, useState } from "preact/hooks";
import { insist, postOnce } from "../lib/api.js";
import { time } from "../lib/format.js";
import { useAction, useNow } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { signInLink } from "../lib/router.js";
import { user } from "../lib/session.js";
import { Button, ErrorNotice, Stepper } from "../ui/widgets.js";
import { requireSameTerms } from "./draw-entry.js";
import { forgetSalesWithTickets, placesChanged } from "./places.js";
import { stateOf } from "./sale-parts.js";
import { isLive } from "./ticket-card.js";

const MAX_QUANTITY = 100;
const REFUSAL_MILLIS = 3000;

/**
 * A sale's button, which buys or joins the line.
 * @param {object} props
 * @param {Sale} props.sale
 * @param {string} props.what the size and the price, for a phone, on which the button may be all that is in sight
 * @param {number} props.allowed
 * @param {HeldElsewhere} [props.toLeave] a place in another size's line, which a click gives up first
 * @param {(ticket: Ticket, agreed: Sale) => void} props.onTicket
 * @param {() => void} props.onRefusal
 */
export function Buying({ sale, what, allowed, toLeave, onTicket, onRefusal }) {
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
  // Who gives up a place must get another, also if this size sells out at that moment.
  const purchase = () =>
    postOnce(
      `/api/sales/${sale.id}/purchases`,
      hasLine || toLeave ? { wait: true } : { quantity },
      undefined,
      beforeRepeat,
    );
  async function buy() {
    try {
      if (toLeave) await insist("DELETE", `/api/sales/${toLeave.saleId}/tickets/${toLeave.id}`);
      const ticket = await purchase();
      // An ended ticket answers an earlier click, whose idempotency key was reused. So buy again, with a new key.
      onTicket(isLive(ticket) ? ticket : await purchase(), sale);
    } catch (failure) {
      // The user may have bought on another device, of which this browser knows nothing.
      if (failure instanceof Refusal && failure.code === "limit_reached") forgetSalesWithTickets();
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
  const label = hasLine ? t("Join the line") : t("Buy now");
  return html`<div class="buy stack">
    <b class="what">${what}</b>
    ${toLeave && !early && html`<small>${t("You give up your place for {option}, and get a new one here.", { option: toLeave.option })}</small>`}
    <div class="actions">
      ${max > 1 && !hasLine && !toLeave && html`<${Stepper} value=${quantity} max=${max} onChange=${setQuantity} />`}
      <${Button}
        class="primary large"
        aria-disabled=${early}
        busy=${action.busy}
        onClick=${() => early || action.run(buy)}
      >
        ${early ? opens : toLeave ? t("Change to this size") : label}
      <//>
    </div>
    <${ErrorNotice} error=${action.error} />
  </div>`;
}
