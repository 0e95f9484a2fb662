/** @import { ImportResult, PreviewRow } from "../../api/types.js" */
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { table } from "./parts.js";
import { SheetImport } from "./sheet-import.js";

/** @returns {[name: string, label: string][]} */
const columns = () => [
  ["sku", t("SKU")],
  ["name", t("Product name")],
  ["price", t("Price in yuan")],
  ["stock", t("Units in stock")],
  ["description", t("Description")],
  ["image", t("Picture")],
  ["variant_of", t("Parent's SKU")],
  ["option", t("Options")],
  ["stock_at_export", "stock_at_export"],
  ["stock_revision", "stock_revision"],
];

/** @param {{ onDone: (text: string) => void }} props */
export const ProductImport = ({ onDone }) =>
  html`<${SheetImport}
    title=${t("Import products")}
    help=${`${t("Each row needs a SKU, and a new product also a name and a price. A size needs its parent's SKU and an option.")} ${t("An empty cell changes nothing, and a cell of - clears its field. In an export, leave the last two columns as they are.")}`}
    path="/api/admin/products/import"
    columns=${columns()}
    preview=${(/** @type {ImportResult} */ result, /** @type {string} */ name) => html`<${Preview} name=${name} result=${result} />`}
    onDone=${(/** @type {ImportResult} */ { created, changed }) => onDone(t("Imported. New: {created}. Changed: {changed}.", { created, changed }))}
  />`;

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
        [t("Product"), (row) => html`${row.name} <small><code>${row.sku}</code></small>`],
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
          <small>${new Map(columns()).get(column)}</small> ${!row.created && html`<s>${shown(oldValue)}</s>${" → "}`}<b
            >${shown(newValue)}</b
          >
        </li>`,
    )}
  </ul>`;
}
