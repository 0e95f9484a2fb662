/** @import { ComponentChildren } from "preact" */
/** @import { Paged } from "../lib/hooks.js" */
import { call, postOnce } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { here, redirect } from "../lib/router.js";
import { DialogButton } from "../ui/dialog.js";
import { Button, ErrorNotice, loaded, Pager, ParameterInput } from "../ui/widgets.js";

/**
 * @template {{ id: string }} T
 * @param {Paged<T>} list
 * @param {[heading: string, cell: (row: T) => ComponentChildren][]} columns the last holds the buttons
 */
export const table = (list, columns) => html`
  ${loaded(list, ({ items }) =>
    items.length === 0
      ? html`<p class="empty">${t("Nothing here.")}</p>`
      : html`<table class="card">
          <thead>
            <tr>
              ${columns.map(([heading]) => html`<th>${heading}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${items.map(
              (row) =>
                html`<tr key=${row.id}>
                  ${columns.map(([heading, cell]) => html`<td data-heading=${heading}>${cell(row)}</td>`)}
                </tr>`,
            )}
          </tbody>
        </table>`,
  )}
  <${Pager} list=${list} />
`;

/** @param {{ path: string, name: string, onDone: () => void }} props */
export const Restock = ({ path, name, onDone }) =>
  html`<${DialogButton}
    label=${t("Restock")}
    note=${name}
    fields=${[{ name: "quantity", label: t("Units to add"), type: "number", value: 10, attributes: { min: 1 } }]}
    onSubmit=${(/** @type {unknown} */ values) => postOnce(path, values).then(onDone)}
  />`;

/** @param {{ text?: string }} props */
export const Done = ({ text }) => text && html`<p class="notice good" role="status">${text}</p>`;

/**
 * Writes the parameter `q` of the page's URL.
 * @param {{ label: string }} props
 */
export const FilterBox = ({ label }) =>
  html`<${ParameterInput}
    type="search"
    name="q"
    aria-label=${label}
    placeholder=${label}
    onInput=${(/** @type {{ target: HTMLInputElement }} */ { target }) => redirect(here({ q: target.value.trim(), page: "" }))}
  />`;

/**
 * A link cannot carry the admin's token, so the file is fetched and then saved.
 * @param {{ path: string, fileName: string }} props
 */
export function ExportButton({ path, fileName }) {
  const action = useAction();
  async function save() {
    const href = URL.createObjectURL(await call("GET", path));
    Object.assign(document.createElement("a"), { href, download: fileName }).click();
    URL.revokeObjectURL(href);
  }
  return html`<${Button} busy=${action.busy} onClick=${() => action.run(save)}>${t("Export CSV")}<//>
    <${ErrorNotice} error=${action.error} />`;
}
