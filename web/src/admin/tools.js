/** @import { SandboxFaults } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { useAction, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Form } from "../ui/form.js";
import { Button, ErrorNotice, loaded, Title } from "../ui/widgets.js";

export function Tools() {
  return html`
    <div class="heading"><${Title} text=${t("Tools")} /></div>
    <div class="halves"><${WarmUp} />${useDemo().enabled && html`<${Faults} />`}</div>
  `;
}

function WarmUp() {
  const [entries, setEntries] = useState(0);
  const warmUp = async () => setEntries((await call("POST", "/api/admin/catalog/warm-up")).entries);
  return html`<section class="card stack">
    <h2>${t("Caches")}</h2>
    <p class="muted">${t("Loads the ads and the first products into Redis, so that a crowd does not find it cold.")}</p>
    <${Form} fields=${[]} submit=${t("Warm up")} onSubmit=${warmUp} />
    ${entries > 0 && html`<p class="notice good" role="status">${t("Entries loaded: {entries}", { entries })}</p>`}
  </section>`;
}

function Faults() {
  const faults = useResource("/sandbox/faults");
  const clearing = useAction();
  const [saved, setSaved] = useState(false);
  const [clears, setClears] = useState(0);
  /** @param {object} values */
  async function save(values) {
    setSaved(false);
    await call("PUT", "/sandbox/faults", values);
    faults.reload();
    setSaved(true);
  }
  async function clear() {
    await save({});
    setClears(clears + 1); // Also drops what was typed and never saved.
  }
  return html`<section class="card stack">
    <h2>${t("Payment sandbox faults")}</h2>
    <p class="muted">
      ${t("Make the payment provider misbehave, then pay for something. The money must still match.")}
    </p>
    ${loaded(
      faults,
      (now) =>
        html`<${Form}
          key=${JSON.stringify([now, clears])}
          fields=${switches(now)}
          submit=${t("Save")}
          onSubmit=${save}
          onEdit=${() => setSaved(false)}
        >
          <${Button} onClick=${() => clearing.run(clear)}>${t("Clear them all")}<//>
        <//>`,
    )}
    <${ErrorNotice} error=${clearing.error} />
    ${saved && html`<p class="notice good" role="status">${t("Saved.")}</p>`}
  </section>`;
}

/**
 * @param {SandboxFaults} faults
 * @returns {Field[]}
 */
function switches(faults) {
  /** @type {(Field & { name: keyof SandboxFaults })[]} */
  const fields = [
    { name: "dropCallbacks", label: t("Send no callbacks"), type: "checkbox" },
    { name: "acceptAfterClose", label: t("Take money after an order is closed"), type: "checkbox" },
    { name: "holdBills", label: t("Make no daily bills"), type: "checkbox" },
    {
      name: "duplicateCallbacks",
      label: t("Extra copies of each callback"),
      type: "number",
      attributes: { min: 0, max: 100 },
    },
    { name: "delayMillis", label: t("Delay in milliseconds"), type: "number", attributes: { min: 0, max: 120_000 } },
    {
      name: "errorRate",
      label: t("Share of calls that fail, 0 to 1"),
      type: "number",
      attributes: { min: 0, max: 1, step: "any" },
    },
    {
      name: "errorKind",
      label: t("How they fail"),
      choices: ["system_error", "html_502", "frequency_limited", "lost_reply"].map((kind) => [kind, kind]),
    },
    {
      name: "errorCalls",
      label: t("Which calls fail"),
      choices: ["all", "prepay", "query", "close", "refund", "bill"].map((calls) => [calls, calls]),
    },
    {
      name: "refundResult",
      label: t("What becomes of a refund"),
      choices: ["success", "processing", "closed", "abnormal", "not_enough"].map((result) => [result, result]),
    },
  ];
  return fields.map((field) => ({ ...field, value: faults[field.name] }));
}
