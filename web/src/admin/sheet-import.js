/** @import { ComponentChildren } from "preact" */
/** @import { ImportRefusal, RowError, SheetLayout } from "../../api/types.js" */
import { useEffect, useState } from "preact/hooks";
import { errorText } from "../errors/explain.js";
import { call, withQuery } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { language, t } from "../lib/i18n.js";
import { Button, ErrorNotice } from "../ui/widgets.js";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/** @type {[charset: string, label: import("../lib/i18n.js").Phrase][]} GB18030 has all of GBK. */
const CHARSETS = [
  ["UTF-8", "UTF-8"],
  ["GB18030", "GBK (Chinese Excel's CSV)"],
  ["Big5", "Big5"],
  ["windows-1252", "Windows-1252 (Western Excel's CSV)"],
  ["UTF-16", "UTF-16 (Unicode text)"],
];

/** @typedef {{ file: File, charset: string, columns?: string[], skipRows: number[] }} Upload a file, and how to read it */

/**
 * @typedef {object} Props
 * @property {string} title
 * @property {string} help
 * @property {string} path
 * @property {[name: string, label: string][]} columns those that the import knows
 * @property {(result: any, fileName: string) => ComponentChildren} preview
 * @property {(result: any) => void} onDone
 * @property {ComponentChildren} [children] further inputs
 */

/**
 * Choosing a file shows what it would do, and so does each change of how it is read. Nothing changes until the admin agrees.
 * @param {Props} props
 */
export function SheetImport({ title, help, path, columns, preview, onDone, children }) {
  const [charset, setCharset] = useState("UTF-8");
  const [upload, setUpload] = useState(/** @type {Upload | undefined} */ (undefined));
  const [checked, setChecked] = useState(
    /** @type {{ upload?: Upload, path?: string, result?: any, error?: unknown }} */ ({}),
  );
  const importing = useAction();
  useEffect(() => {
    if (!upload) return;
    let wanted = true;
    importing.reset();
    send(withQuery(path, { dryRun: "true" }), upload).then(
      (result) => wanted && setChecked({ upload, path, result }),
      (error) => wanted && setChecked({ upload, path, error }),
    );
    return () => (wanted = false);
  }, [upload, path]);

  /** @param {{ currentTarget: HTMLInputElement }} event */
  function fileChosen({ currentTarget: input }) {
    const file = input.files?.[0];
    input.value = ""; // So that the same file can be chosen again once it is corrected.
    if (file) setUpload({ file, charset, skipRows: [] });
  }
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  function charsetChosen({ currentTarget: { value } }) {
    setCharset(value);
    if (upload) setUpload({ file: upload.file, charset: value, skipRows: [] });
  }
  /** @param {Upload} agreed */
  async function confirm(agreed) {
    const result = await send(path, agreed);
    setUpload(undefined);
    onDone(result);
  }

  const isCurrent = checked.upload === upload && checked.path === path;
  const error = isCurrent && (importing.error ?? checked.error);
  const layout = checked.upload?.file === upload?.file && (checked.result?.layout ?? refusalOf(checked.error)?.layout);
  return html`<details class="card import">
    <summary>${title}</summary>
    <div class="stack">
      <p class="muted">${help}</p>
      <div class="form filters">
        <label
          ><span>${t("CSV or Excel file")}</span
          ><input type="file" accept=".csv,.tsv,.txt,.xlsx" onChange=${fileChosen}
        /></label>
        <label>
          <span>${t("Encoding of a CSV file")}</span>
          <select value=${charset} onChange=${charsetChosen}>
            ${CHARSETS.map(([name, label]) => html`<option value=${name}>${t(label)}</option>`)}
          </select>
        </label>
        ${children}
      </div>
      ${
        upload &&
        html`
          ${layout && html`<${ColumnChoices} layout=${layout} chosen=${upload.columns} known=${columns} onChange=${(/** @type {string[]} */ names) => setUpload({ ...upload, columns: names })} />`}
          ${upload.skipRows.length > 0 && html`<p class="notice warning">${t("These rows are left out: {rows}", { rows: upload.skipRows.join(", ") })}</p>`}
          ${!isCurrent && html`<p role="status">${t("Uploading…")}</p>`}
          ${error && html`<${Errors} error=${error} columns=${columns} onSkip=${(/** @type {number[]} */ rows) => setUpload({ ...upload, skipRows: [...upload.skipRows, ...rows] })} />`}
          ${
            isCurrent &&
            checked.result &&
            html`${preview(checked.result, upload.file.name)}
              <div class="actions">
                <${Button} class="primary" busy=${importing.busy} onClick=${() => importing.run(() => confirm(upload))}
                  >${t("Import")}<//
                >
              </div>`
          }
        `
      }
    </div>
  </details>`;
}

/**
 * @param {string} path
 * @param {Upload} upload
 */
const send = (path, { file, charset, columns, skipRows }) =>
  call("POST", withQuery(path, { columns: columns?.join(), skipRows: skipRows.join() }), file, {
    "Content-Type": /\.xlsx$/i.test(file.name) ? XLSX : `text/csv; charset=${charset}`,
  });

/** @param {unknown} error */
const refusalOf = (error) =>
  error instanceof Refusal && "layout" in error.problem
    ? /** @type {ImportRefusal} */ (/** @type {unknown} */ (error.problem))
    : undefined;

/** @param {{ layout: SheetLayout, chosen?: string[], known: Props["columns"], onChange: (columns: string[]) => void }} props */
function ColumnChoices({ layout, chosen, known, onChange }) {
  const names = chosen ?? layout.columns.map(({ column }) => column);
  /** @type {(position: number, name: string) => void} */
  const choose = (position, name) => onChange(names.with(position, name));
  return (
    layout.columns.length > 0 &&
    html`<fieldset class="form filters columns">
      <legend>${t("Which column is which? The headings are in row {row}.", { row: layout.headingRow })}</legend>
      ${layout.columns.map(
        ({ heading, example }, i) =>
          (heading || example) &&
          html`<label>
            <span>${heading || t("(empty)")}</span>
            <select
              value=${names[i]}
              onChange=${(/** @type {{ target: HTMLSelectElement }} */ event) => choose(i, event.target.value)}
            >
              <option value="">${t("Ignore it")}</option>
              ${known.map(([name, label]) => html`<option value=${name}>${label}</option>`)}
            </select>
            <small>${example || "–"}</small>
          </label>`,
      )}
    </fieldset>`
  );
}

/** @param {{ error: unknown, columns: Props["columns"], onSkip: (rows: number[]) => void }} props */
function Errors({ error, columns, onSkip }) {
  const refusal = refusalOf(error);
  if (!refusal) return html`<${ErrorNotice} error=${error} />`;
  const rows = [...new Set(refusal.errors.map(({ row }) => row))];
  const canSkip = refusal.errors.every(
    ({ row, code }) => row > refusal.layout.headingRow && !/^(too_many|row_broken|not_a_workbook)/.test(code),
  );
  return html`<div class="notice bad" role="alert">
      ${t("Nothing was imported.")}<${RowErrors} errors=${refusal.errors} columns=${columns} />
    </div>
    ${canSkip && html`<div class="actions"><${Button} onClick=${() => onSkip(rows)}>${t("Leave these rows out")}<//></div>`}`;
}

/** @param {{ errors: RowError[], columns?: Props["columns"] }} props */
export const RowErrors = ({ errors, columns }) =>
  errors.map(
    (error) =>
      html`<p>
        ${t("Row {row}: {detail}", { row: String(error.row), detail: errorText(error, language.value === "en" ? undefined : new Map(columns)) })}
      </p>`,
  );
