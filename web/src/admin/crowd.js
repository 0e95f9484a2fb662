/** @import { CrowdRun } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useEffect, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { DialogButton } from "../ui/dialog.js";

/** @returns {import("../lib/hooks.js").Resource<CrowdRun>} */
export const useCrowd = () => useResource(useDemo().enabled && "/api/admin/crowd", 1000);

/** Starts the load tool, and goes to the control room of its sale once it has opened one. */
export function CrowdButton() {
  const { data: run, reload } = useCrowd();
  // The previous run, as shown at the click. Any other reply is about the run that this click has started.
  const [before, setBefore] = useState(/** @type {CrowdRun | undefined} */ (undefined));
  const mine = before && run !== before ? run : undefined;
  useEffect(() => {
    if (mine?.saleId && mine.saleId !== before?.saleId) go(`/admin/sales/${mine.saleId}`);
  }, [mine]);

  if (!run) return null;
  if (run.state === "running") {
    return run.saleId
      ? html`<a class="button" href="#/admin/sales/${run.saleId}">${t("A crowd is under way")}</a>`
      : html`<span class="muted" role="status">${t("Gathering the crowd…")} <code>${run.output.at(-1)}</code></span>`;
  }
  /** @type {Field[]} */
  const fields = [
    { name: "buyers", label: t("Visitors"), type: "number", value: 3000, attributes: { min: 1, max: 20_000 } },
    { name: "stock", label: t("Units"), type: "number", value: 200, attributes: { min: 1, max: 2000 } },
    {
      name: "seconds",
      label: t("Arriving over so many seconds"),
      type: "number",
      value: 10,
      attributes: { min: 1, max: 60 },
    },
  ];
  /** @param {unknown} crowd */
  async function send(crowd) {
    await call("POST", "/api/admin/crowd", crowd);
    setBefore(run);
    reload();
  }
  return html`
    ${mine?.state === "failed" && html`<span class="notice bad" role="alert">${mine.output.at(-1)}</span>`}
    <${DialogButton}
      label=${t("Send a crowd")}
      kind="primary"
      note=${t("The load tool announces a sale of its own. Its visitors open the page and click at the start. The winners pay, and the others join the line.")}
      fields=${fields}
      onSubmit=${send}
    />
  `;
}
