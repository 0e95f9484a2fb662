/** @import { Ticket } from "../../api/types.js" */
import { useEffect } from "preact/hooks";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { shownSaleId } from "../lib/router.js";
import { user } from "../lib/session.js";
import { Store, useStore } from "../lib/store.js";
import { Button } from "../ui/widgets.js";

// The shop lists only tickets that have not ended. So the browser remembers those that the user has waited with, and
// says what became of one that is no longer listed.

/** @typedef {Pick<Ticket, "id" | "saleId">} Waited */

const MAX_REMEMBERED = 20;
const writes = new Store(0);

/** @returns {Waited[]} */
function stored() {
  const { owner, tickets } = JSON.parse(localStorage.getItem("waitedFor") ?? "{}");
  return owner && owner === user.value?.id ? tickets : [];
}

/** @param {Waited[]} tickets */
function store(tickets) {
  localStorage.setItem("waitedFor", JSON.stringify({ owner: user.value?.id, tickets: tickets.slice(-MAX_REMEMBERED) }));
  writes.set(writes.value + 1);
}

/** @param {Waited} ticket one whose end the user has been told of */
export const forget = (ticket) => store(stored().filter(({ id }) => id !== ticket.id));

/**
 * Remembers those of the tickets that wait, and returns all that are remembered.
 * @param {Ticket[]} [tickets]
 */
export function useWaitedFor(tickets) {
  useStore(writes);
  useEffect(() => {
    const known = stored();
    const fresh = (tickets ?? []).filter(
      ({ id, status }) => status === "waiting" && !known.some((each) => each.id === id),
    );
    if (fresh.length > 0) store([...known, ...fresh.map(({ id, saleId }) => ({ id, saleId }))]);
  }, [tickets]);
  return stored();
}

/** @param {{ waitedFor: Waited[], live: Ticket[] }} props a sale's own page says this by itself, and a phone has room for one */
export const EndedPlaces = ({ waitedFor, live }) =>
  waitedFor
    .filter(({ saleId }) => saleId !== shownSaleId() && !live.some((ticket) => ticket.saleId === saleId))
    .slice(-1)
    .map((ticket) => html`<${EndedPlace} key=${ticket.id} waited=${ticket} />`);

/** @param {{ waited: Waited }} props */
function EndedPlace({ waited }) {
  const { data: tickets } = useResource(`/api/sales/${waited.saleId}/tickets?limit=20`);
  /** @type {Ticket | undefined} */
  const ticket = tickets?.items.find((/** @type {Ticket} */ { id }) => id === waited.id);
  const { data: order } = useResource(ticket?.orderId && `/api/orders/${ticket.orderId}`);
  // An hour after its end, a sale no longer has the tickets that got no order.
  const missed = tickets && (!ticket || ticket.status === "missed" || ticket.status === "failed");
  const text = missed
    ? t("The sale ended before your turn came.")
    : order?.status === "expired" && t("Your turn has passed, because the order was not paid in time.");
  // A ticket's id starts with its time.
  const triedAgain = tickets?.items.some((/** @type {Ticket} */ { id }) => id > waited.id);
  const needsNoWord =
    triedAgain || ticket?.status === "left" || (order && !["unpaid", "expired"].includes(order.status));
  useEffect(() => void (needsNoWord && forget(waited)), [needsNoWord]);
  const name = useResource(text && `/api/sales/${waited.saleId}`).data?.name;
  return (
    text &&
    html`<p class="notice warning spread" role="status">
      <span>${text} <a href="#/sales/${waited.saleId}" onClick=${() => forget(waited)}>${name}</a></span>
      <${Button} class="quiet" onClick=${() => forget(waited)}>${t("Dismiss")}<//>
    </p>`
  );
}
