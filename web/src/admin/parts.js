/** @import { ComponentChildren } from "preact" */
/** @import { Paged } from "../lib/hooks.js" */
import { postOnce } from "../lib/api.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { loaded, Pager } from "../ui/widgets.js";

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
