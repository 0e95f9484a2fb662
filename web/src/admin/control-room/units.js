/** @import { Audit } from "../../../api/types.js" */
import { useState } from "preact/hooks";
import { errorText } from "../../errors/explain.js";
import { call } from "../../lib/api.js";
import { count } from "../../lib/format.js";
import { useAction } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Button, ErrorNotice } from "../../ui/widgets.js";
import { COLOURS } from "./palette.js";

/** @param {{ auditPath: string, audit: Audit, ended: boolean }} props */
export function Units({ auditPath, audit, ended }) {
  /** @type {[string, number, string][]} */
  const shares = [
    [ended ? t("Unsold") : t("On sale"), audit.available, COLOURS.grey],
    [t("Queued"), audit.queued, COLOURS.violet],
    [t("Unpaid"), audit.unpaid, COLOURS.amber],
    [t("Paid"), audit.paid, COLOURS.green],
    [t("Gone"), audit.gone, COLOURS.coral],
  ];
  return html`<section class="panel slim">
    <h2>${t("Where the {total} units are", { total: audit.total })}</h2>
    <div class="shares">
      ${shares.map(([, units, colour]) => html`<i style=${{ "--colour": colour, flexGrow: units }} />`)}
    </div>
    <dl class="legend places">
      ${shares.map(
        ([label, units, colour]) =>
          html`<div>
            <dt><span style=${{ "--colour": colour }}>${label}</span></dt>
            <dd>${count(units)}</dd>
          </div>`,
      )}
    </dl>
    ${audit.gone > 0 && html`<small>${t("Gone: refunded, and the goods did not come back.")}</small>`}
    <${MoneyCheck} auditPath=${auditPath} units=${audit} />
  </section>`;
}

/** @param {{ audit: Audit }} props */
const Verdict = ({ audit }) =>
  html`<div class="verdict ${audit.ok ? "good" : "bad"}">
    <strong>${audit.ok ? t("The audit holds") : t("The audit fails")}</strong>
    ${audit.ok && (audit.atRest ? t("Every unit is accounted for.") : t("Units are moving, and none is oversold."))}
    ${audit.errors.map((error) => html`<span>${errorText(error)}</span>`)}
  </div>`;

/**
 * Asking the provider about each payment is too slow to do every second. What it finds counts for the one verdict, until the next check.
 * @param {{ auditPath: string, units: Audit }} props `units` is the latest audit that did not ask
 */
function MoneyCheck({ auditPath, units }) {
  const [audit, setAudit] = useState(/** @type {Audit | undefined} */ (undefined));
  const action = useAction();
  const check = () => action.run(async () => setAudit(await call("GET", auditPath)));
  return html`
    <${Verdict} audit=${units.ok && audit?.ok === false ? audit : units} />
    <div class="actions">
      <${Button} busy=${action.busy} onClick=${check}>${t("Check the money too")}<//>
      ${
        audit?.ok &&
        units.ok &&
        html`<small role="status"
          >${t("{checked} of {all} payments checked, and they match.", { checked: audit.paymentsChecked, all: audit.payments })}</small
        >`
      }
    </div>
    <${ErrorNotice} error=${action.error} />
  `;
}
