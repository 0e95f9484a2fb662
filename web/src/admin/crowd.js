/** @import { CrowdRun } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useEffect, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { useDemo } from "../lib/demo.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go, pageUrl } from "../lib/router.js";
import { DialogButton } from "../ui/dialog.js";

/** @returns {import("../lib/hooks.js").Resource<CrowdRun>} */
export const useCrowd = () => useResource(useDemo().enabled && "/api/admin/crowd", 1000);

/** Sends a request that may start a crowd, and goes to the control room of its sale once it has opened one. */
export function useCrowdStart() {
  const { data: run, error, reload } = useCrowd();
  // The run as shown at the click. Any other reply is about the run that this click has started or joined.
  const [before, setBefore] = useState(/** @type {CrowdRun | undefined} */ (undefined));
  const mine = before && run !== before ? run : undefined;
  useEffect(() => {
    if (mine?.state !== "running" || !mine.saleId) return;
    setBefore(undefined);
    const room = `/admin/sales/${mine.saleId}`;
    if (pageUrl.value.pathname !== room) go(room);
  }, [mine]);
  /** @type {(path: string, body?: unknown) => Promise<void>} */
  async function send(path, body) {
    await call("POST", path, body);
    setBefore(run);
    reload();
  }
  const failure = mine?.state === "failed" && html`<span class="notice bad" role="alert">${mine.output.at(-1)}</span>`;
  return { run, isOffline: Boolean(error), send, failure };
}

/** @param {{ run: CrowdRun }} props */
export const Gathering = ({ run }) =>
  html`<span class="muted" role="status">${t("Gathering the crowd…")} <code>${run.output.at(-1)}</code></span>`;

export function CrowdButton() {
  const { run, send, failure } = useCrowdStart();
  if (!run) return null;
  if (run.state === "running") {
    return run.saleId
      ? html`<a class="button" href="#/admin/sales/${run.saleId}">${t("A crowd is under way")}</a>`
      : html`<${Gathering} run=${run} />`;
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
  return html`
    ${failure}
    <${DialogButton}
      label=${t("Send a crowd")}
      kind="primary"
      note=${t("The load tool announces a sale of its own. Its visitors open the page and click at the start. The winners pay, and the others join the line.")}
      fields=${fields}
      onSubmit=${(/** @type {unknown} */ crowd) => send("/api/admin/crowd", crowd)}
    />
  `;
}
