import { useEffect, useState } from "preact/hooks";
import { visible } from "./hooks.js";
import { pause, Refusal, spread } from "./http.js";
import { authorization, sessionSignal } from "./session.js";
import { useStore } from "./store.js";

/** The gateway ends a stream within this time. */
const LIFE_MILLIS = 300_000;

/** The gateway answers within 10 s. A stream that is still silent after that is being held back by a proxy. */
const FIRST_EVENT_MILLIS = 12_000;

/** The gateway sends a heartbeat every 30 s. A stream that misses two has died without a word. */
const SILENCE_MILLIS = 75_000;

const RETRY_MILLIS = 5000;

const POLL_MILLIS = spread(2000);
const CROWDED_POLL_MILLIS = spread(15_000);

/** @param {Refusal} [outage] */
export const isCrowded = (outage) =>
  ["too_many_streams", "too_many_own_streams"].includes(outage?.errors[0]?.code ?? "");

/**
 * How often to poll in place of a stream.
 * @param {Refusal} [outage]
 */
export const pollMillisFor = (outage) => (isCrowded(outage) ? CROWDED_POLL_MILLIS : POLL_MILLIS);

/** @typedef {(name: string, data: any) => void} Listener */

/**
 * Keeps a stream of server-sent events open while the tab is visible. Each stream opens with the whole state, so nothing
 * is missed between two. Returns why there is no stream, if it has failed: the caller should then poll.
 * @param {string | undefined} path nothing is opened without one
 * @param {Listener} onEvent
 */
export function useEvents(path, onEvent) {
  const [outage, setOutage] = useState(/** @type {Refusal | undefined} */ (undefined));
  const shown = useStore(visible);

  useEffect(() => {
    if (!path || !shown) return;
    const stop = new AbortController();
    (async () => {
      while (!stop.signal.aborted) {
        let served = false;
        const failure = await listen(path, stop.signal, (name, data) => {
          served = true;
          setOutage(undefined);
          onEvent(name, data);
        }).catch((cause) => cause);
        if (served) {
          // When a gateway dies, all its streams break at once. They must not all come back at once.
          await pause(Math.random() * (failure ? 2 * RETRY_MILLIS : 1000));
        } else if (!stop.signal.aborted) {
          const refusal = failure instanceof Refusal ? failure : new Refusal(0, { code: "offline" });
          setOutage(refusal);
          await pause(spread(Math.max(RETRY_MILLIS, refusal.retryAfterSeconds * 1000)));
        }
      }
    })();
    return () => stop.abort();
  }, [path, shown]);

  return outage;
}

/**
 * Reads one stream to its end. It uses fetch, because an EventSource cannot send a token.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {Listener} onEvent
 */
async function listen(path, signal, onEvent) {
  const session = sessionSignal();
  // A token that outlasts the stream. So a crowd renews its tokens while it waits, and not when it clicks.
  const headers = await authorization(session, false, LIFE_MILLIS);
  const silence = new AbortController();
  let timer = setTimeout(() => silence.abort(), FIRST_EVENT_MILLIS);
  const response = await fetch(path, { headers, signal: AbortSignal.any([signal, silence.signal]) });
  if (response.status === 401) await authorization(session, true);
  if (!response.ok || !response.body) {
    throw new Refusal(response.status, await response.json(), Number(response.headers.get("Retry-After") ?? 1));
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    clearTimeout(timer);
    timer = setTimeout(() => silence.abort(), SILENCE_MILLIS);
    const events = (unfinished + chunk.value).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) {
      const [, name, json] = /^event:(\w+)\ndata:(.*)$/s.exec(event) ?? [];
      if (name) onEvent(name, JSON.parse(json));
    }
  }
}
