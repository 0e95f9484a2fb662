/** @import { ImportResult, PreviewRow, RowError } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { errorText } from "../errors/explain.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Button, ErrorNotice } from "../ui/widgets.js";
import { table } from "./parts.js";

const PATH = "/api/admin/products/import";

/**
 * Choosing a file shows what it would do. Nothing changes until the admin agrees.
 * @param {{ onDone: (text: string) => void }} props
 */
export function Import({ onDone }) {
  const [checked, setChecked] = useState(/** @type {{ file: File, result: ImportResult } | undefined} */ (undefined));
  const action = useAction();
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function preview({ currentTarget: input }) {
    const file = input.files?.[0];
    input.value = ""; // So that the same file can be chosen again once it is corrected.
    setChecked(undefined);
    if (file) action.run(async () => setChecked({ file, result: await call("POST", `${PATH}?dryRun=true`, file) }));
  }
  async function confirm() {
    const { created, changed } = await call("POST", PATH, checked?.file);
    setChecked(undefined);
    onDone(t("Imported. New: {created}. Changed: {changed}.", { created, changed }));
  }
  const errors = action.error instanceof Refusal ? action.error.errors : [];
  const rowErrors = /** @type {RowError[]} */ (errors.filter((error) => "row" in error));
  return html`<details class="card import">
    <summary>${t("Import CSV")}</summary>
    <div class="stack">
      <p class="muted">
        ${t("Save the file as CSV UTF-8. Columns: sku, name, price, stock; optionally description, image, variant_of, option.")}
        ${" "}${t("An empty cell changes nothing, and a cell of - clears its field. In an export, leave the last two columns as they are.")}
      </p>
      <input type="file" accept=".csv,.tsv,.txt,text/csv" aria-label=${t("CSV file")} onChange=${preview} />
      ${action.busy && html`<p role="status">${t("Uploading…")}</p>`}
      ${
        rowErrors.length > 0
          ? html`<div class="notice bad" role="alert">
              ${t("Nothing was imported.")}
              ${rowErrors.map((error) => html`<p>${t("Row {row}: {detail}", { row: String(error.row), detail: errorText(error) })}</p>`)}
            </div>`
          : html`<${ErrorNotice} error=${action.error} />`
      }
      ${
        checked &&
        html`<${Preview} name=${checked.file.name} result=${checked.result} />
          <div class="actions">
            <${Button} class="primary" busy=${action.busy} onClick=${() => action.run(confirm)}>${t("Import")}<//>
          </div>`
      }
    </div>
  </details>`;
}

/** @param {{ name: string, result: ImportResult }} props */
function Preview({ name, result: { created, changed, ignoredColumns, preview } }) {
  const items = preview.map((row) => ({ ...row, id: row.sku }));
  const notShown = created + changed - preview.length;
  return html`
    <p role="status">${t("{name} would create {created} and change {changed}.", { name, created, changed })}</p>
    ${ignoredColumns.length > 0 && html`<p class="notice warning">${t("These columns are ignored: {columns}", { columns: ignoredColumns.join(", ") })}</p>`}
    ${
      items.length > 0 &&
      table({ data: { items, next: null }, reload() {} }, [
        [t("Product"), (row) => html`${row.name}<small><code>${row.sku}</code></small>`],
        [
          t("Status"),
          (row) =>
            html`<span class="badge ${row.created ? "paid" : "unpaid"}"
              >${row.created ? t("New") : t("Changed")}</span
            >`,
        ],
        [t("Changes"), (row) => html`<${Changes} row=${row} />`],
      ])
    }
    ${notShown > 0 && html`<p class="notice warning">${t("More rows that create or change a product, and are not shown: {notShown}.", { notShown })}</p>`}
  `;
}

/** @param {{ row: PreviewRow }} props */
function Changes({ row }) {
  const shown = (/** @type {string} */ value) => value || html`<i>${t("(empty)")}</i>`;
  return html`<ul class="changes">
    ${row.changes.map(
      ({ column, oldValue, newValue }) =>
        html`<li>
          <code>${column}</code> ${!row.created && html`<s>${shown(oldValue)}</s>${" → "}`}<b>${shown(newValue)}</b>
        </li>`,
    )}
  </ul>`;
}
