/** @import { Page, SetAsideEntry, SlowCommand } from "../../../api/types.js" */
/** @import { Resource } from "../../lib/hooks.js" */
import { call } from "../../lib/api.js";
import { time } from "../../lib/format.js";
import { useAction, useResource } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { Button, ErrorNotice, loaded } from "../../ui/widgets.js";
import { millis } from "./traffic.js";

/** @type {<T>(resource: Resource<T>) => Resource<T>} An old reply would look current. */
const unlessFailing = (resource) => (resource.error ? { ...resource, data: undefined } : resource);

/** @param {{ saleId: string }} props */
export function DeadLetters({ saleId }) {
  /** @type {Resource<Page<SetAsideEntry>>} */
  const entries = useResource(`/api/admin/set-aside?saleId=${saleId}&limit=10`, 1000);
  const action = useAction();
  /** @param {string} id */
  const retry = (id) => action.run(() => call("POST", `/api/admin/set-aside/${id}/retry`).then(entries.reload));
  return html`<section class="panel half">
    <h2>${t("Entries set aside")}</h2>
    ${loaded(unlessFailing(entries), ({ items }) =>
      items.length === 0
        ? html`<p class="muted">${t("None. An entry that only waits for MySQL is in the backlog.")}</p>`
        : items.map(
            ({ id, fields, reason }) =>
              html`<div class="entry" key=${id}>
                <details>
                  <summary>${reason}</summary>
                  <code>${fields}</code>
                </details>
                <${Button} onClick=${() => retry(id)}>${t("Retry")}<//>
              </div>`,
          ),
    )}
    <${ErrorNotice} error=${action.error} />
  </section>`;
}

export function SlowLog() {
  /** @type {Resource<Page<SlowCommand>>} */
  const log = useResource("/api/admin/slow-log", 1000);
  return html`<section class="panel half">
    <h2>${t("Redis's slow log")}</h2>
    ${loaded(unlessFailing(log), ({ items }) =>
      items.length === 0
        ? html`<p class="muted">${t("No command has taken over 10 ms.")}</p>`
        : items
            .slice(0, 5)
            .map(
              ({ at, micros, command }) =>
                html`<div class="entry"><code>${time(at)} ${command}</code><b>${millis(micros / 1000)}</b></div>`,
            ),
    )}
  </section>`;
}
