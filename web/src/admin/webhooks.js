/** @import { WebhookFailure, WebhookView } from "../../api/types.js" */
/** @import { Paged } from "../lib/hooks.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call, postOnce } from "../lib/api.js";
import { errorText } from "../errors/explain.js";
import { count, dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Title } from "../ui/widgets.js";
import { table } from "./parts.js";

const REFRESH_MILLIS = 2000;

export function Webhooks() {
  /** @type {Paged<WebhookView>} */
  const list = usePaged("/api/admin/webhooks", 20, REFRESH_MILLIS);
  const [secret, setSecret] = useState("");
  /** @type {(values: unknown, key: string) => Promise<void>} */
  async function create(values, key) {
    setSecret((await postOnce("/api/admin/webhooks", values, key)).secret);
    list.reload();
  }
  return html`
    <div class="spread heading">
      <${Title} text=${t("Webhooks")} />
      <${DialogButton}
        label=${t("New webhook")}
        kind="primary"
        note=${t("The shop posts a signed message here when an order is paid, when its refund starts and ends, and when its address changes.")}
        fields=${fields()}
        submit=${t("Create")}
        onSubmit=${create}
      />
    </div>
    ${secret && html`<p class="notice good" role="status">${t("Copy its secret now. It is not shown again.")} <code>${secret}</code></p>`}
    ${table(list, [
      [t("The receiver's address"), (webhook) => html`<code>${webhook.url}</code>`],
      [
        t("Status"),
        ({ disabledError }) =>
          disabledError
            ? html`<span class="badge bad">${t("Turned off")}</span><small>${errorText(disabledError)}</small>`
            : html`<span class="badge paid">${t("Turned on")}</span>`,
      ],
      [t("Not delivered yet"), (webhook) => count(webhook.pending)],
      ["", (webhook) => html`<${Buttons} webhook=${webhook} onDone=${list.reload} />`],
    ])}
    ${list.data?.items.filter((webhook) => webhook.failing > 0).map((webhook) => html`<${Failures} key=${webhook.id} webhook=${webhook} />`)}
  `;
}

/** @type {(url?: string) => Field[]} */
const fields = (url) => [
  { name: "url", label: t("The receiver's address"), value: url, attributes: { maxlength: 500 } },
];

/** @param {{ webhook: WebhookView, onDone: () => void }} props */
function Buttons({ webhook: { id, url, failing, disabledError }, onDone }) {
  const path = `/api/admin/webhooks/${id}`;
  return html`<div class="actions">
    ${
      (disabledError || failing > 0) &&
      html`<${DialogButton}
        label=${disabledError ? t("Turn on again") : t("Send again now")}
        note=${url}
        onSubmit=${() => call("POST", `${path}/retry`).then(onDone)}
      />`
    }
    <${DialogButton}
      label=${t("Change the address")}
      note=${t("It keeps its secret, and the messages that wait go to the new address.")}
      fields=${fields(url)}
      submit=${t("Save")}
      onSubmit=${(/** @type {unknown} */ values) => call("PATCH", path, values).then(onDone)}
    />
    <${DialogButton}
      label=${t("Delete")}
      title=${t("Delete this webhook, and the messages that wait for it?")}
      note=${url}
      onSubmit=${() => call("DELETE", path).then(onDone)}
    />
  </div>`;
}

/** @param {{ webhook: WebhookView }} props */
function Failures({ webhook }) {
  /** @type {Paged<WebhookFailure>} */
  const list = usePaged(`/api/admin/webhooks/${webhook.id}/failures`, 10, REFRESH_MILLIS, `failures${webhook.id}`);
  return html`<section>
    <h2>${t("Failing at {url}", { url: webhook.url })}</h2>
    ${table(list, [
      [t("Order"), (failure) => html`${failure.type}<small><code>${failure.orderId}</code></small>`],
      [t("Cause"), (failure) => errorText(failure.error)],
      [t("Attempts"), (failure) => count(failure.attempts)],
      [t("Next attempt"), (failure) => (failure.nextAttemptAt ? dateTime(failure.nextAttemptAt) : t("Given up"))],
    ])}
  </section>`;
}
