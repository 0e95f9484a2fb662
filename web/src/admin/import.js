import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { detailText } from "../lib/details.js";
import { count, money } from "../lib/format.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Button, Problem } from "../ui/widgets.js";
import { table } from "./parts.js";

/** @typedef {{ row: number, sku: string, name: string, priceCents: number, stock: number | null, created: boolean }} Row */
/** @typedef {{ created: number, updated: number, ignoredColumns: string[], preview: Row[] }} Result */

const PATH = "/api/admin/products/import";

/**
 * Choosing a file shows what it would do. Nothing changes until the admin agrees.
 * @param {{ onDone: (text: string) => void }} props
 */
export function Import({ onDone }) {
  const [checked, setChecked] = useState(/** @type {{ file: File, result: Result } | undefined} */ (undefined));
  const action = useAction();
  /** @param {{ currentTarget: HTMLInputElement }} event */
  function preview({ currentTarget: input }) {
    const file = input.files?.[0];
    input.value = ""; // So that the same file can be chosen again once it is corrected.
    setChecked(undefined);
    if (file) action.run(async () => setChecked({ file, result: await call("POST", `${PATH}?dryRun=true`, file) }));
  }
  async function confirm() {
    const { created, updated } = await call("POST", PATH, checked?.file);
    setChecked(undefined);
    onDone(t("Imported. New: {created}. Updated: {updated}.", { created, updated }));
  }
  const rowErrors = action.error instanceof Refusal ? action.error.rowErrors : undefined;
  return html`<details class="card import">
    <summary>${t("Import CSV")}</summary>
    <div class="stack">
      <p class="muted">
        ${t("Save the file as CSV UTF-8. Columns: sku, name, price, stock; optionally description, image, variant_of, option. An empty stock stays as it is.")}
      </p>
      <input type="file" accept=".csv,.tsv,.txt,text/csv" aria-label=${t("CSV file")} onChange=${preview} />
      ${action.busy && html`<p role="status">${t("Uploading…")}</p>`}
      ${
        rowErrors
          ? html`<div class="notice bad" role="alert">
              ${t("Nothing was imported.")}
              ${rowErrors.map(({ row, detail }) => html`<p>${t("Row {row}: {detail}", { row: String(row), detail: detailText(detail) })}</p>`)}
            </div>`
          : html`<${Problem} error=${action.error} />`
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

/** @param {{ name: string, result: Result }} props */
function Preview({ name, result: { created, updated, ignoredColumns, preview } }) {
  const items = preview.map((row) => ({ ...row, id: row.sku }));
  return html`
    <p role="status">
      ${t("{name} would create {created} and update {updated}. Its first rows:", { name, created, updated })}
    </p>
    ${ignoredColumns.length > 0 && html`<p class="notice warning">${t("These columns are ignored: {columns}", { columns: ignoredColumns.join(", ") })}</p>`}
    ${table({ data: { items, next: null }, reload() {} }, [
      [t("SKU"), (row) => row.sku],
      [t("Product"), (row) => row.name],
      [t("Price"), (row) => money(row.priceCents)],
      [t("Stock"), (row) => (row.stock === null ? "–" : count(row.stock))],
      ["", (row) => (row.created ? t("New") : t("Updated"))],
    ])}
  `;
}
