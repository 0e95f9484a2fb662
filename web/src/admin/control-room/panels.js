/** @import { Resource } from "../../lib/hooks.js" */
/** @import { Audit, CrowdFault, Traffic } from "../../../api/types.js" */
/** @import { Phrase } from "../../lib/i18n.js" */
import { explain } from "../../errors/explain.js";
import { now } from "../../lib/clock.js";
import { useDemo } from "../../lib/demo.js";
import { count } from "../../lib/format.js";
import { useResource } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { Refusal } from "../../lib/http.js";
import { t } from "../../lib/i18n.js";
import { ErrorNotice } from "../../ui/widgets.js";
import { useCrowd } from "../crowd.js";
import { FaultButtons, FaultNotice, FAULTS } from "../faults.js";
import { BacklogChart, storedPerSecond, useBacklog } from "./backlog.js";
import { Flow } from "./flow.js";
import { Funnel, LatencyChart, millis, RequestsChart, totalOf } from "./traffic.js";
import { DeadLetters, SlowLog } from "./troubles.js";
import { Units } from "./units.js";
import { Verdicts } from "./verdicts.js";

/**
 * Each panel has its own request, so a service that is down blanks only its own panels.
 * @param {{ saleId: string, all: boolean, ended: boolean, hasLine: boolean, children: import("preact").ComponentChildren }} props
 */
export function Panels({ saleId, all, ended, hasLine, children }) {
  const auditPath = `/api/admin/sales/${saleId}/audit?siblings=${all}`;
  /** @type {Resource<Traffic>} */
  const { data: lastTraffic, error } = useResource(
    `/api/admin/sales/${saleId}/traffic?untilQuiet=true&siblings=${all}`,
    1000,
  );
  /** @type {Resource<Audit>} */
  const { data: lastAudit, error: auditError } = useResource(`${auditPath}&provider=false`, 1000);
  const { data: latestRun, error: runError } = useCrowd();
  const run = latestRun?.saleId === saleId ? latestRun : undefined;
  const { told, result, faults = [] } = run?.progress ?? {};
  // Nobody can say that the gateway has been killed, so a fault that was about to strike counts once the page is cut off.
  const active = faults.find((fault) => !fault.endedAt && (fault.startedAt || runError));
  /** @type {Record<string, Phrase>} */
  const broken = active
    ? { [FAULTS[active.kind].part]: FAULTS[active.kind].state }
    : Object.fromEntries([error, auditError].flatMap(notAnswering).map((service) => [service, "is down"]));

  // After a failure the last figures are hidden, or they would look current. The charts stay, because they show their time.
  // A request to a part that is stalled fails only after a long wait.
  const traffic = error || broken.redis ? undefined : lastTraffic;
  const audit = auditError || broken.redis || broken.mysql ? undefined : lastAudit;
  const samples = useBacklog(lastTraffic);
  const marks = faults.filter((fault) => fault.startedAt).map(markOf);
  const latest = traffic?.seconds.at(-1);
  const figures = [
    [t("Requests a second"), latest && count(totalOf(latest.answers))],
    [t("Latency, p99"), millis(latest?.p99Millis)],
    [t("Units queued for MySQL"), traffic && count(traffic.queued)],
    [t("Buyers in line"), audit && count(hasLine ? audit.waiting : 0)],
    [t("Payments being polled"), audit && count(audit.paymentsPolled)],
  ];
  return html`
    ${faults.length > 0 && html`<${FaultNotice} fault=${faults.at(-1)} isActive=${Boolean(active)} />`}
    ${!active && html`<${ErrorNotice} error=${error} />`}
    ${!active && auditError && html`<p class="notice bad" role="alert">${t("The audit cannot be made just now: {detail}", { detail: explain(auditError) })}</p>`}
    ${run?.state === "failed" && html`<p class="notice bad" role="alert">${t("The crowd's run failed. The load tool's output below says why.")}</p>`}
    <div class="panels">
      <${Flow}
        traffic=${traffic}
        audit=${audit}
        told=${told}
        storedPerSecond=${traffic && storedPerSecond(samples)}
        lastTraffic=${lastTraffic}
        broken=${broken}
      />
      ${result && html`<${Verdicts} told=${told} result=${result} />`}
      ${lastTraffic && html`<${BacklogChart} samples=${samples} marks=${marks} /><${RequestsChart} traffic=${lastTraffic} marks=${marks} />`}
    </div>
    ${useDemo().faults && html`<${FaultButtons} />`}
    <dl class="figures">
      ${figures.map(
        ([name, value]) =>
          html`<div class="panel">
            <dt>${name}</dt>
            <dd>${value ?? "–"}</dd>
          </div>`,
      )}
    </dl>
    <div class="panels">
      ${lastTraffic && html`<${Funnel} traffic=${lastTraffic} audit=${audit} isOld=${!traffic} />`}
      ${audit && html`<${Units} auditPath=${auditPath} audit=${audit} ended=${ended} />`}
      ${lastTraffic && html`<${LatencyChart} traffic=${lastTraffic} marks=${marks} />`} ${children}
      ${!active && html`<${DeadLetters} saleId=${saleId} /><${SlowLog} />`}
      ${
        run &&
        html`<section class="panel">
          <h2>${t("The load tool")}</h2>
          <pre tabindex="0">${run.output.join("\n")}</pre>
        </section>`
      }
    </div>
  `;
}

/** @param {CrowdFault} fault */
const markOf = ({ kind, startedAt, endedAt }) => ({
  label: t(FAULTS[kind].label),
  from: Date.parse(startedAt ?? "") / 1000,
  until: (endedAt ? Date.parse(endedAt) : now()) / 1000,
});

/**
 * The services that a refusal blames.
 * @param {unknown} error
 */
const notAnswering = (error) =>
  (error instanceof Refusal ? error.errors : [])
    .filter(({ code }) => code === "service_not_answering")
    .map(({ args }) => String(args.service));
