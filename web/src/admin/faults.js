/** @import { CrowdFault } from "../../api/types.js" */
/** @import { Phrase } from "../lib/i18n.js" */
import { useEffect } from "preact/hooks";
import { useDemo } from "../lib/demo.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Button, ErrorNotice, Title } from "../ui/widgets.js";
import { Gathering, useCrowdStart } from "./crowd.js";

/** @type {Record<CrowdFault["kind"], { part: string, state: Phrase, label: Phrase, expect: Phrase }>} */
export const FAULTS = {
  "kill-order": {
    part: "order",
    state: "is down",
    label: "Kill order",
    expect: "Buying goes on. Winners wait in Redis, so the backlog rises, and it drains when order is back.",
  },
  "kill-seckill": {
    part: "seckill",
    state: "is down",
    label: "Kill seckill",
    expect: "Buyers are told to try again. They repeat with the same idempotency key, so nobody wins twice.",
  },
  "kill-gateway": {
    part: "gateway",
    state: "is down",
    label: "Kill the gateway",
    expect: "Every connection breaks, this page's too. The gateway holds no stock, so buyers only have to repeat.",
  },
  "freeze-redis": {
    part: "redis",
    state: "is frozen",
    label: "Freeze Redis",
    expect: "For 8 s, buyers are told to try again, and none is left hanging. Their repeats take no second unit.",
  },
  "restart-redis": {
    part: "redis",
    state: "is down",
    label: "Restart Redis",
    expect: "Buying pauses for a moment. Each win was on disk before its reply, so none is lost.",
  },
  "wipe-redis": {
    part: "redis",
    state: "has lost its data",
    label: "Wipe Redis",
    expect:
      "The sale is rebuilt from MySQL, and nothing is oversold. Wins not yet stored, the line, carts and the counts of requests are lost.",
  },
  "stall-mysql": {
    part: "mysql",
    state: "is stalled",
    label: "Stall MySQL",
    expect: "The table of orders is locked for 10 s. Buying goes on in Redis, and the backlog rises and drains.",
  },
  "lose-callbacks": {
    part: "provider",
    state: "sends no callbacks",
    label: "Lose callbacks",
    expect: "For 15 s the provider reports no payment. The shop polls it, so orders are paid a few seconds later.",
  },
};

export function BreakIt() {
  return html`<div class="control-room">
    <div class="heading"><${Title} text=${t("Break it")} /></div>
    ${
      useDemo().faults
        ? html`<p class="lead">
              ${t("Pick a fault. A crowd of 1,000 starts to buy, the fault strikes, and the shop heals by itself. After about a minute, a checker compares what the crowd was told with what is stored.")}
            </p>
            <${FaultButtons} />`
        : html`<p class="muted">${t("Only a demo that runs on its own Redis and MySQL can be broken from here.")}</p>`
    }
  </div>`;
}

export function FaultButtons() {
  const { run, isOffline, send, failure } = useCrowdStart();
  const action = useAction();
  const isReady = run?.takesFault && !isOffline;
  useEffect(() => void (isReady && action.reset()), [isReady]);
  return html`<section class="faults" aria-label=${t("Break it")}>
    ${Object.entries(FAULTS).map(
      ([kind, { label, expect }]) =>
        html`<div class="panel">
          <${Button} disabled=${!isReady} onClick=${() => action.run(() => send(`/api/admin/faults/${kind}`))}
            >${t(label)}<//
          >
          <small>${t(expect)}</small>
        </div>`,
    )}
    ${run?.state === "running" && !run.saleId && html`<${Gathering} run=${run} />`} ${failure}
    <${ErrorNotice} error=${action.error} />
  </section>`;
}

/** @param {{ fault: CrowdFault, isActive: boolean }} props the latest one */
export function FaultNotice({ fault: { kind, startedAt, endedAt, failure }, isActive }) {
  const { label, expect } = FAULTS[kind];
  const seconds = Math.ceil((Date.parse(endedAt ?? "") - Date.parse(startedAt ?? "")) / 1000);
  let state = t(expect);
  if (!endedAt && !isActive) state = t("It strikes in a moment, or when the sale starts.");
  else if (failure) state = t("It did not go as planned: {cause}", { cause: failure });
  else if (endedAt) state = t("Healed after {seconds} s.", { seconds });
  return html`<p class="notice fault ${failure || isActive ? "bad" : ""}" role="status">
    <b>${t(label)}</b> ${state}
  </p>`;
}
