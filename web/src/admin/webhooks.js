/** @import { Paged } from "../lib/hooks.js" */
/** @import { Webhook } from "../lib/types.js" */
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { count, dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Title } from "../ui/widgets.js";
import { table } from "./parts.js";

/** @typedef {{ id: string, type: string, orderId: string, attempts: number, problem: string, nextAttemptAt: string | null }} Failure */

const REFRESH_MILLIS = 2000;

export function Webhooks() {
  /** @type {Paged<Webhook>} */
  const list = usePaged("/api/admin/webhooks", 20, REFRESH_MILLIS);
  const [secret, setSecret] = useState("");
  /** @param {unknown} values */
  async function create(values) {
    setSecret((await call("POST", "/api/admin/webhooks", values)).secret);
    list.reload();
  }
  return html`
    <div class="spread heading">
      <${Title} text=${t("Webhooks")} />
      <${DialogButton}
        label=${t("New webhook")}
        kind="primary"
        note=${t("The shop posts a signed message here when an order is paid or refunded, or its address changes.")}
        fields=${[{ name: "url", label: t("The receiver's address"), attributes: { maxlength: 500 } }]}
        submit=${t("Create")}
        onSubmit=${create}
      />
    </div>
    ${secret && html`<p class="notice good" role="status">${t("Copy its secret now. It is not shown again.")} <code>${secret}</code></p>`}
    ${table(list, [
      [t("The receiver's address"), (webhook) => html`<code>${webhook.url}</code>`],
      [t("Not delivered yet"), (webhook) => count(webhook.pending)],
      [
        "",
        ({ id, url, failing }) =>
          html`<div class="actions">
            ${failing > 0 && html`<${DialogButton} label=${t("Send again now")} note=${url} onSubmit=${() => call("POST", `/api/admin/webhooks/${id}/retry`)} />`}
            <${DialogButton}
              label=${t("Delete")}
              title=${t("Delete this webhook, and the messages that wait for it?")}
              note=${url}
              onSubmit=${() => call("DELETE", `/api/admin/webhooks/${id}`).then(list.reload)}
            />
          </div>`,
      ],
    ])}
    ${list.data?.items.filter((webhook) => webhook.failing > 0).map((webhook) => html`<${Failures} key=${webhook.id} webhook=${webhook} />`)}
  `;
}

/** @param {{ webhook: Webhook }} props */
function Failures({ webhook }) {
  /** @type {Paged<Failure>} */
  const list = usePaged(`/api/admin/webhooks/${webhook.id}/failures`, 10, REFRESH_MILLIS, `failures${webhook.id}`);
  return html`<section>
    <h2>${t("Failing at {url}", { url: webhook.url })}</h2>
    ${table(list, [
      [t("Order"), (failure) => html`${failure.type}<small><code>${failure.orderId}</code></small>`],
      [t("Cause"), (failure) => failure.problem],
      [t("Attempts"), (failure) => count(failure.attempts)],
      [t("Next attempt"), (failure) => (failure.nextAttemptAt ? dateTime(failure.nextAttemptAt) : t("Given up"))],
    ])}
  </section>`;
}
