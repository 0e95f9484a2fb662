/** @import { RestoreState } from "../../api/types.js" */
/** @import { Resource } from "../lib/hooks.js" */
import { useEffect, useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";

const REFRESH_MILLIS = 5000;

/**
 * What waits after a restore, and what the admin must do about it.
 * @param {{ onLifted: () => void }} props
 */
export function RestoreNotice({ onLifted }) {
  const [shown, setShown] = useState(false);
  /** @type {Resource<RestoreState>} */
  const { data, reload } = useResource("/api/admin/restore", shown ? REFRESH_MILLIS : undefined);
  const waits = data !== undefined && (data.onHold || data.paymentsToCheck > 0);
  useEffect(() => setShown(waits), [waits]);
  if (!waits) return null;

  async function lift() {
    await call("POST", "/api/admin/restore/lift-hold");
    reload();
    onLifted();
  }
  return html`<div class="notice warning stack restore" role="status">
    ${
      data.onHold &&
      data.restoredAt &&
      html`<strong
          >${t("The shop was restored from a backup on {time}. Shipping and webhooks are on hold.", { time: dateTime(data.restoredAt) })}</strong
        >
        <ol>
          <li><a href="#/admin/orders?status=held">${t("Record the parcels that have left since the backup.")}</a></li>
          <li><a href="#/admin/webhooks">${t("Delete the webhooks again that you had deleted since.")}</a></li>
          <li><a href="#/admin/accounts">${t("Block the accounts again that you had blocked since.")}</a></li>
        </ol>
        <div class="actions">
          <${DialogButton}
            label=${t("Lift the hold")}
            note=${t("Every paid order with no shipment is then listed to be shipped, and the webhooks get their messages.")}
            onSubmit=${lift}
          />
        </div>`
    }
    ${data.paymentsToCheck > 0 && html`<p>${t("Orders that WeChat Pay has yet to confirm since the restore: {count}. They cannot be shipped until it has.", { count: data.paymentsToCheck })}</p>`}
  </div>`;
}
