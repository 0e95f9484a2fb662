/** @import { Resource } from "../lib/hooks.js" */
/** @import { Sale, Ticket } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { useEvents } from "../lib/events.js";
import { useResource, useReturn } from "../lib/hooks.js";
import { spread } from "../lib/http.js";
import { user } from "../lib/session.js";
import { salesWithTickets } from "./places.js";

const POLL_MILLIS = spread(2000);
const CROWDED_POLL_MILLIS = spread(15_000);

/**
 * A sale, and the user's tickets in it with the newest first. The shop pushes both. Without a stream they are polled,
 * and slowly if the shop is too `crowded` to give one.
 * @param {string} id
 */
export function useLiveSale(id) {
  const path = `/api/sales/${id}`;
  const [pushed, setPushed] = useState(/** @type {Sale | undefined} */ (undefined));
  const [tickets, setTickets] = useState(/** @type {Ticket[]} */ ([]));
  const [exists, setExists] = useState(false);

  const outage = useEvents(exists ? `${path}/events` : undefined, (name, data) =>
    name === "sale" ? setPushed(data) : setTickets(data.items),
  );
  const crowded = outage?.errors[0]?.code === "too_many_streams";
  const everyMillis = outage && (crowded ? CROWDED_POLL_MILLIS : POLL_MILLIS);

  /** @type {Resource<Sale>} */
  const read = useResource(path, everyMillis);
  useEffect(() => read.data && setExists(true), [read.data]);
  useReturn(read.reload); // The page's clock may have stood still while the computer slept.

  // In a crowd, only those who may have a ticket ask for theirs.
  const pollsTickets = outage && user.value && (!crowded || (salesWithTickets()?.includes(id) ?? true));
  const polled = useResource(pollsTickets && `${path}/tickets?limit=20`, everyMillis).data;
  useEffect(() => polled && setTickets(polled.items), [polled]);

  // A stream sends only what differs from its own last event. So while there is one, no other reading may replace that.
  const isReadNewer = pushed && read.data && Date.parse(read.data.serverTime) > Date.parse(pushed.serverTime);
  return {
    sale: pushed && !(outage && isReadNewer) ? { data: pushed, error: outage && read.error } : read,
    tickets,
    crowded,
    /** @param {Ticket} ticket from a purchase's reply, which may be ahead of the stream or behind it */
    addTicket: (ticket) =>
      setTickets((known) => (known.some(({ id }) => id === ticket.id) ? known : [ticket, ...known])),
  };
}
