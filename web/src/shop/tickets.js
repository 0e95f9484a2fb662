/** @import { Ticket } from "../lib/types.js" */
import { useEffect, useState } from "preact/hooks";
import { visible } from "../lib/hooks.js";
import { pause } from "../lib/http.js";
import { authorization, user } from "../lib/session.js";
import { useStore } from "../lib/store.js";

const RECONNECT_MILLIS = 2000;

/**
 * The user's tickets in a sale, newest first, as the shop pushes them.
 * @param {string} saleId
 */
export function useTickets(saleId) {
  const [tickets, setTickets] = useState(/** @type {Ticket[]} */ ([]));
  const watching = useStore(visible) && user.value !== undefined;

  useEffect(() => {
    if (!watching) return;
    const stop = new AbortController();
    (async () => {
      while (!stop.signal.aborted) {
        // Every stream opens with the whole state, so connecting again is all that a failure calls for.
        await listen(saleId, stop.signal, setTickets).catch(() => {});
        await pause(RECONNECT_MILLIS);
      }
    })();
    return () => stop.abort();
  }, [saleId, watching]);

  /** @param {Ticket} ticket from a purchase's reply, which may be ahead of the stream or behind it */
  const add = (ticket) =>
    setTickets((known) => (known.some(({ id }) => id === ticket.id) ? known : [ticket, ...known]));
  return { tickets, add };
}

/**
 * By fetch, because an EventSource cannot send a token.
 * @param {string} saleId
 * @param {AbortSignal} signal
 * @param {(tickets: Ticket[]) => void} onChange
 */
async function listen(saleId, signal, onChange) {
  const response = await fetch(`/api/sales/${saleId}/tickets/events`, { headers: await authorization(), signal });
  if (response.status === 401) await authorization(true);
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    lines.filter((line) => line.startsWith("data:")).forEach((line) => onChange(JSON.parse(line.slice(5)).items));
  }
}
