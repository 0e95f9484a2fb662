/** @import { ParcelResult } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { addressLine } from "../shop/address.js";
import { table } from "./parts.js";
import { RowErrors, SheetImport } from "./sheet-import.js";
import { lastCarrier, rememberCarrier } from "./ship-dialog.js";

/** @param {{ onDone: (text: string) => void }} props */
export function ParcelImport({ onDone }) {
  const [carrier, setCarrier] = useState(lastCarrier);
  /** @param {ParcelResult} result */
  function imported({ shipped, preview }) {
    if (preview.length > 0) rememberCarrier(preview[0].carrier);
    onDone(t("Parcels recorded: {shipped}.", { shipped }));
  }
  return html`<${SheetImport}
    title=${t("Import tracking numbers")}
    help=${t("Export the orders, fill in tracking_number, and choose that file. Any sheet with order numbers and tracking numbers will do too.")}
    path=${withQuery("/api/admin/orders/shipments", { carrier })}
    columns=${[
      ["order_id", t("Order number")],
      ["carrier", t("Carrier")],
      ["tracking_number", t("Tracking number")],
      ["address_revision", "address_revision"],
    ]}
    preview=${(/** @type {ParcelResult} */ result) => html`<${Preview} result=${result} />`}
    onDone=${imported}
  >
    <label>
      <span>${t("Sent with, if a row names no carrier")}</span>
      <input
        defaultValue=${carrier}
        maxlength="100"
        onChange=${(/** @type {{ target: HTMLInputElement }} */ event) => setCarrier(event.target.value.trim())}
      />
    </label>
  <//>`;
}

/** @param {{ result: ParcelResult }} props */
function Preview({ result: { shipped, unchanged, withoutNumber, preview, warnings } }) {
  const items = preview.map((row) => ({ ...row, id: row.orderId }));
  return html`
    <p role="status">
      ${t("New parcels: {shipped}. Recorded already: {unchanged}. Rows without a tracking number: {withoutNumber}.", { shipped, unchanged, withoutNumber })}
    </p>
    ${warnings.length > 0 && html`<div class="notice warning"><${RowErrors} errors=${warnings} /></div>`}
    ${
      items.length > 0 &&
      table({ data: { items, next: null }, reload() {} }, [
        [t("Order"), (row) => html`<code>${row.orderId}</code>`],
        [t("Recipient"), (row) => (row.address ? addressLine(row.address) : t("No address"))],
        [t("Tracking number"), (row) => `${row.carrier} ${row.trackingNumber}`],
      ])
    }
  `;
}
