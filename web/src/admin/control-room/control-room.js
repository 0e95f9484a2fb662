/** @import { Resource } from "../../lib/hooks.js" */
/** @import { Audit, DropSummary, Sale, Traffic } from "../../../api/types.js" */
import { count } from "../../lib/format.js";
import { useResource } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { parameter } from "../../lib/router.js";
import { explain } from "../../errors/explain.js";
import { ErrorNotice, loaded, Picker, Title } from "../../ui/widgets.js";
import { CrowdButton, useCrowd } from "../crowd.js";
import { SaleButtons } from "../sale-buttons.js";
import { Phase } from "../sales.js";
import { Takings } from "./takings.js";
import { Charts, Funnel, millis, totalOf } from "./traffic.js";
import { DeadLetters, SlowLog } from "./troubles.js";
import { Units } from "./units.js";

/** @param {{ id: string }} props it shows all of that sale's sizes together, unless the page's URL has the parameter `only` */
export function ControlRoom({ id }) {
  /** @type {Resource<Sale>} */
  const resource = useResource(`/api/sales/${id}`, 1000);
  /** @type {Resource<DropSummary>} */
  const { data: summary, error } = useResource(`/api/admin/sales/${id}/summary`, 2000);
  const all = Boolean(resource.data?.siblingIds.length) && !parameter("only");
  return html`<div class="control-room">
    ${loaded(
      resource,
      (sale) => html`
        <div class="spread heading">
          <div class="actions">
            <${Title} text=${t("Control room: {name}", { name: all ? sale.name.split(" · ")[0] : sale.name })} />
            <${Phase} sale=${all && summary ? { ...sale, available: summary.total.available } : sale} />
          </div>
          <div class="actions">
            ${!all && html`<a class="button" href="#/admin/orders?saleId=${id}">${t("Orders")}</a>`}
            <${SaleButtons} sale=${sale} onlyThis=${!all} withoutRestock=${all} onDone=${resource.reload} />
            <${CrowdButton} />
          </div>
        </div>
        ${summary && summary.siblings.length > 1 && html`<${SizePicker} id=${id} all=${all} summary=${summary} />`}
        <${Panels}
          key=${all}
          saleId=${id}
          all=${all}
          ended=${sale.state === "ended" && !(all && sale.siblings)}
          hasLine=${sale.state !== "ended"}
        >
          ${summary && !error && html`<${Takings} summary=${summary} />`}
        <//>
      `,
    )}
  </div>`;
}

/** @param {{ id: string, all: boolean, summary: DropSummary }} props */
const SizePicker = ({ id, all, summary }) =>
  html`<${Picker}
    options=${[
      { label: t("All {count} sizes", { count: summary.siblings.length }), href: `#/admin/sales/${id}`, chosen: all },
      ...summary.siblings.map((each) => ({
        label: each.name.split(" · ").at(-1),
        href: `#/admin/sales/${each.id}?only=true`,
        chosen: !all && each.id === id,
      })),
    ]}
  />`;

/**
 * Each panel has its own request, so a service that is down blanks only its own panels.
 * @param {{ saleId: string, all: boolean, ended: boolean, hasLine: boolean, children: import("preact").ComponentChildren }} props
 */
function Panels({ saleId, all, ended, hasLine, children }) {
  const auditPath = `/api/admin/sales/${saleId}/audit?siblings=${all}`;
  /** @type {Resource<Traffic>} */
  const { data: lastTraffic, error } = useResource(
    `/api/admin/sales/${saleId}/traffic?untilQuiet=true&siblings=${all}`,
    1000,
  );
  /** @type {Resource<Audit>} */
  const { data: lastAudit, error: auditError } = useResource(`${auditPath}&provider=false`, 1000);
  // After a failure the last figures are hidden, or they would look current.
  const traffic = error ? undefined : lastTraffic;
  const audit = auditError ? undefined : lastAudit;
  const run = useCrowd().data;
  const latest = traffic?.seconds.at(-1);
  const figures = [
    [t("Requests a second"), latest && count(totalOf(latest.answers))],
    [t("Latency, p99"), millis(latest?.p99Millis)],
    [t("Units queued for MySQL"), audit && count(audit.queued)],
    [t("Buyers in line"), audit && count(hasLine ? audit.waiting : 0)],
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
      ${audit && html`<${Units} auditPath=${auditPath} audit=${audit} ended=${ended} />`} ${children}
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
