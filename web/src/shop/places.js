/** @import { Order, Ticket } from "../../api/types.js" */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { hasPassed } from "../lib/clock.js";
import { useResource, useReturn, visible } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { pageUrl, shownSaleId } from "../lib/router.js";
import { user } from "../lib/session.js";
import { Store, useStore } from "../lib/store.js";
import { Countdown } from "../ui/widgets.js";
import { EndedPlaces, useWaitedFor } from "./ended-places.js";

// On every page: the user's places in line, and the orders that a sale has given them and that wait for their payment.

// Only buyers near the front poll often, so a long line costs the shop little. Who waits for nothing does not poll.
const NEAR_THE_FRONT = 100;
const SOON_MILLIS = 2000;
const FAR_BACK_MILLIS = 15_000;

/** @param {Ticket} ticket */
export const isAboutToChange = ({ status, position }) =>
  status === "reserved" || (position ?? Infinity) <= NEAR_THE_FRONT;

/** What the tab's title begins with, so that a user in another tab sees it. */
export const titleAlert = new Store("");

/** The user's tickets that have not ended, in all sales but the one whose page is open. That one's may be missing. */
export const liveTickets = new Store(/** @type {Ticket[]} */ ([]));

const changes = new Store(0);

/**
 * The sales in which this browser last knew the user to have tickets. Undefined until it has asked in this login.
 * @returns {string[] | undefined}
 */
export function salesWithTickets() {
  const { login, saleIds } = JSON.parse(localStorage.getItem("salesWithTickets") ?? "{}");
  return login === user.value?.login ? saleIds : undefined;
}

export const forgetSalesWithTickets = () => localStorage.removeItem("salesWithTickets");

/** @param {string[]} ids */
const noteSalesWithTickets = (ids) =>
  localStorage.setItem("salesWithTickets", JSON.stringify({ login: user.value?.login, saleIds: [...new Set(ids)] }));

/**
 * Call it when the user's tickets in a sale may have changed.
 * @param {string} saleId
 */
export function placesChanged(saleId) {
  const known = salesWithTickets();
  if (known) noteSalesWithTickets([...known, saleId]);
  changes.set(changes.value + 1);
}

export function Places() {
  const { pathname } = pageUrl.value;
  const [everyMillis, setEveryMillis] = useState(/** @type {number | undefined} */ (undefined));
  // A sale's page is what a crowd has open. There the shop is asked only about tickets that the page's stream does not bring.
  const streamed = useStore(visible) ? shownSaleId() : undefined;
  const asks = !shownSaleId() || (salesWithTickets()?.some((id) => id !== streamed) ?? true);
  const live = useResource(user.value && asks && "/api/tickets", everyMillis, {
    inBackgroundToo: true,
    readAgainOn: `${pathname} ${useStore(changes)}`,
  });
  /** @type {Ticket[]} */
  const tickets = live.data?.items ?? [];
  const orderIds = tickets.flatMap((ticket) => ticket.orderId ?? []).join();
  const unpaid = useResource(orderIds && "/api/orders?status=unpaid", everyMillis, {
    inBackgroundToo: true,
    readAgainOn: orderIds,
  });
  /** @type {Order[]} */
  const orders = unpaid.data?.items ?? [];
  const open = orders.filter((order) => tickets.some((ticket) => ticket.orderId === order.id));
  const toPay = open.filter((order) => !order.cancelling && !hasPassed(order.payBy));
  const waitedFor = useWaitedFor(live.data?.items);
  const places = tickets.filter((ticket) => ticket.status === "waiting");

  useResource(toPay.length > 0 && "/api/sales?limit=1"); // For the shop's time.
  useReturn(live.reload);
  useEffect(() => live.data && noteSalesWithTickets(tickets.map((ticket) => ticket.saleId)), [live.data]);
  useLayoutEffect(() => liveTickets.set(tickets), [live.data]);
  // An order that has just left the unpaid ones has ended its ticket too, unless it was paid.
  useEffect(() => void (live.data && open.length === 0 && live.reload()), [open.length === 0]);
  const expectsChange = open.length > 0 || tickets.some(isAboutToChange);
  const pace = expectsChange ? SOON_MILLIS : places.length > 0 ? FAR_BACK_MILLIS : undefined;
  useLayoutEffect(() => setEveryMillis(pace), [pace]);
  /** @param {Order} order */
  const headlineOf = (order) =>
    waitedFor.some(({ id }) => id === order.id) ? t("It's your turn!") : t("Waiting for your payment:");
  const alert = toPay.length > 0 ? headlineOf(toPay[0]) : "";
  useLayoutEffect(() => {
    titleAlert.set(alert);
    return () => titleAlert.set("");
  }, [alert]);

  // The sale's page and the order's page show this themselves, so they get no notice.
  const isElsewhere = (/** @type {Order | Ticket} */ { id, saleId }) =>
    pathname !== `/sales/${saleId}` && pathname !== `/orders/${id}`;
  return html`
    ${toPay.filter(isElsewhere).map((order) => html`<${Turn} key=${order.id} headline=${headlineOf(order)} order=${order} />`)}
    ${places.filter(isElsewhere).map((ticket) => html`<${Place} key=${ticket.id} ticket=${ticket} />`)}
    ${live.data && html`<${EndedPlaces} waitedFor=${waitedFor} live=${tickets} />`}
  `;
}

/** @param {{ headline: string, order: Order }} props */
const Turn = ({ headline, order }) =>
  html`<p class="notice good spread">
    <span role="alert">${headline} ${order.items[0].name}</span>
    <span><${Countdown} until=${order.payBy} /> <a href="#/orders/${order.id}">${t("Pay now")}</a></span>
  </p>`;

/** @param {{ ticket: Ticket }} props */
const Place = ({ ticket: { saleId, position } }) =>
  html`<p class="notice spread">
    ${position ? t("You are number {position} in line", { position }) : t("You are in the draw")}
    <a href="#/sales/${saleId}">${useResource(`/api/sales/${saleId}`).data?.name ?? t("Flash sale")}</a>
  </p>`;
