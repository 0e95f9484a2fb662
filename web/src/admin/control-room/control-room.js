/** @import { Resource } from "../../lib/hooks.js" */
/** @import { Audit, Sale, Traffic } from "../../../api/types.js" */
import { count } from "../../lib/format.js";
import { useResource } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { explain } from "../../errors/explain.js";
import { ErrorNotice, loaded, Title } from "../../ui/widgets.js";
import { CrowdButton, useCrowd } from "../crowd.js";
import { SaleButtons } from "../sale-buttons.js";
import { Phase } from "../sales.js";
import { Charts, Funnel, millis, totalOf } from "./traffic.js";
import { DeadLetters, SlowLog } from "./troubles.js";
import { Units } from "./units.js";

/** @param {{ id: string }} props */
export function ControlRoom({ id }) {
  /** @type {Resource<Sale>} */
  const resource = useResource(`/api/sales/${id}`, 1000);
  return html`<div class="control-room">
    ${loaded(
      resource,
      (sale) => html`
        <div class="spread heading">
          <div class="actions">
            <${Title} text=${t("Control room: {name}", { name: sale.name })} /><${Phase} sale=${sale} />
          </div>
          <div class="actions">
            <a class="button" href="#/admin/orders?saleId=${id}">${t("Orders")}</a>
            <${SaleButtons} sale=${sale} onDone=${resource.reload} />
            <${CrowdButton} />
          </div>
        </div>
        <${Panels} saleId=${id} />
      `,
    )}
  </div>`;
}

/**
 * Each panel has its own request, so a service that is down blanks only its own panels.
 * @param {{ saleId: string }} props
 */
function Panels({ saleId }) {
  /** @type {Resource<Traffic>} */
  const { data: lastTraffic, error } = useResource(`/api/admin/sales/${saleId}/traffic?untilQuiet=true`, 1000);
  /** @type {Resource<Audit>} */
  const { data: lastAudit, error: auditError } = useResource(`/api/admin/sales/${saleId}/audit?provider=false`, 1000);
  // After a failure the last figures are hidden, or they would look current.
  const traffic = error ? undefined : lastTraffic;
  const audit = auditError ? undefined : lastAudit;
  const run = useCrowd().data;
  const latest = traffic?.seconds.at(-1);
  const figures = [
    [t("Requests a second"), latest && count(totalOf(latest.answers))],
    [t("Latency, p99"), millis(latest?.p99Millis)],
    [t("Units queued for MySQL"), audit && count(audit.queued)],
    [t("Buyers in line"), audit && count(audit.waiting)],
    [t("Payments being polled"), audit && count(audit.paymentsPolled)],
  ];
  return html`
    <${ErrorNotice} error=${error} />
    ${auditError && html`<p class="notice bad" role="alert">${t("The audit cannot be made just now: {detail}", { detail: explain(auditError) })}</p>`}
    ${run?.saleId === saleId && run.state === "failed" && html`<p class="notice bad" role="alert">${t("The crowd's run failed. The load tool's output below says why.")}</p>`}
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
      ${traffic && html`<${Charts} traffic=${traffic} />`}
      ${traffic && audit && html`<${Funnel} traffic=${traffic} audit=${audit} />`}
      ${audit && html`<${Units} saleId=${saleId} audit=${audit} />`}
      <${DeadLetters} saleId=${saleId} />
      <${SlowLog} />
      ${
        run?.saleId === saleId &&
        html`<section class="panel">
          <h2>${t("The load tool")}</h2>
          <pre tabindex="0">${run.output.join("\n")}</pre>
        </section>`
      }
    </div>
  `;
}
