/** @import { Resource } from "../lib/hooks.js" */
/** @import { Sale, Ticket } from "../../api/types.js" */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isCrowded, pollMillisFor, useEvents } from "../lib/events.js";
import { useResource, useReturn } from "../lib/hooks.js";
import { Refusal } from "../lib/http.js";
import { user } from "../lib/session.js";
import { isAboutToChange, salesWithTickets } from "./places.js";

/**
 * A sale, and the user's tickets in it with the newest first. The shop pushes both. Without a stream they are polled,
 * and slowly if the shop is too `crowded` to give one.
 * @param {string} id
 */
export function useLiveSale(id) {
  const path = `/api/sales/${id}`;
  const [sale, setSale] = useState(/** @type {Sale | undefined} */ (undefined));
  const [stale, setStale] = useState(false);
  const [tickets, setTickets] = useState(/** @type {Ticket[]} */ ([]));

  const outage = useEvents(sale && `${path}/events`, (name, data) => {
    if (name === "tickets") return setTickets(data.items);
    setStale(name === "stale");
    if (name === "sale") setSale(data);
  });
  const crowded = isCrowded(outage);
  const everyMillis = outage && pollMillisFor(outage);

  /** @type {Resource<Sale>} */
  const read = useResource(path, everyMillis);
  // A stream sends only what differs from its own last event. So while there is one, no other reading may replace that.
  useLayoutEffect(() => void (read.data && (outage || !sale) && setSale(read.data)), [read.data]);
  useReturn(read.reload); // The page's clock may have stood still while the computer slept.

  // In a crowd, only those who may have a ticket ask for theirs, and often only if an order is near.
  const pollsTickets = outage && user.value && (!crowded || (salesWithTickets()?.includes(id) ?? true));
  const ticketsEveryMillis = tickets.some(isAboutToChange) ? pollMillisFor() : everyMillis;
  const polled = useResource(pollsTickets && `${path}/tickets?limit=20`, ticketsEveryMillis).data;
  useEffect(() => polled && setTickets(polled.items), [polled]);

  return {
    sale: { data: sale, error: outage || !sale ? read.error : stale && new Refusal(503, { code: "unavailable" }) },
    tickets,
    crowded,
    /** @param {Ticket} ticket from a purchase's reply, which may be ahead of the stream or behind it */
    addTicket: (ticket) =>
      setTickets((known) => (known.some(({ id }) => id === ticket.id) ? known : [ticket, ...known])),
    /** After a refusal. A stream brings its cause by itself. */
    refresh: () => outage && read.reload(),
  };
}
