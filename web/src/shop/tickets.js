/** @import { Ticket } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { visible } from "../lib/hooks.js";
import { pause } from "../lib/http.js";
import { authorization, sessionSignal, user } from "../lib/session.js";
import { useStore } from "../lib/store.js";

const POLL_MILLIS = 2000;
const RETRY_STREAM_MILLIS = 15_000;

/**
 * The user's tickets in a sale, newest first, as the shop pushes them or else by polling.
 * @param {string} saleId
 */
export function useTickets(saleId) {
  const [tickets, setTickets] = useState(/** @type {Ticket[]} */ ([]));
  const listening = useStore(visible) && user.value !== undefined;

  useEffect(() => {
    if (!listening) return;
    const stop = new AbortController();
    let streaming = false;
    (async () => {
      while (!stop.signal.aborted) {
        // Every stream opens with the whole state, so nothing is missed between two.
        await listen(saleId, stop.signal, (latest) => {
          streaming = true;
          setTickets(latest);
        }).catch(() => {});
        const refused = !streaming;
        streaming = false;
        await pause(refused ? RETRY_STREAM_MILLIS : POLL_MILLIS);
      }
    })();
    // The gateway may have no stream left to give, or a proxy may hold its events back.
    const polling = setInterval(async () => {
      const page = !streaming && (await call("GET", `/api/sales/${saleId}/tickets?limit=20`).catch(() => {}));
      if (page && !streaming) setTickets(page.items);
    }, POLL_MILLIS);
    return () => {
      stop.abort();
      clearInterval(polling);
    };
  }, [saleId, listening]);

  /** @param {Ticket} ticket from a purchase's reply, which may be ahead of the stream or behind it */
  const add = (ticket) =>
    setTickets((known) => (known.some(({ id }) => id === ticket.id) ? known : [ticket, ...known]));
  return { tickets, add };
}

/**
 * Reads the event stream with fetch, because an EventSource cannot send a token.
 * @param {string} saleId
 * @param {AbortSignal} signal
 * @param {(tickets: Ticket[]) => void} onChange
 */
async function listen(saleId, signal, onChange) {
  const session = sessionSignal();
  const response = await fetch(`/api/sales/${saleId}/tickets/events`, {
    headers: await authorization(session),
    signal,
  });
  if (response.status === 401) await authorization(session, true);
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    lines.filter((line) => line.startsWith("data:")).forEach((line) => onChange(JSON.parse(line.slice(5)).items));
  }
}
