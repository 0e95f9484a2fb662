import { useState } from "preact/hooks";
import { useDemo } from "../lib/demo.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { user } from "../lib/session.js";
import { Accounts } from "./accounts.js";
import { Ads } from "./ads.js";
import { ControlRoom } from "./control-room/control-room.js";
import { BreakIt } from "./faults.js";
import { Inbox } from "./inbox.js";
import { Orders } from "./orders.js";
import { Payments } from "./payments.js";
import { Pictures } from "./pictures.js";
import { Products } from "./products.js";
import { RestoreNotice } from "./restore-notice.js";
import { Sales } from "./sales.js";
import { Tools } from "./tools.js";
import { Webhooks } from "./webhooks.js";

/** @type {Record<string, [import("../lib/i18n.js").Phrase, import("preact").ComponentType]>} */
const SECTIONS = {
  sales: ["Sales", Sales],
  products: ["Products", Products],
  pictures: ["Pictures", Pictures],
  ads: ["Ads", Ads],
  orders: ["Orders", Orders],
  payments: ["Payments", Payments],
  accounts: ["Accounts", Accounts],
  inbox: ["Inbox", Inbox],
  webhooks: ["Webhooks", Webhooks],
  tools: ["Tools", Tools],
  break: ["Break it", BreakIt],
};

/** @param {{ section?: string, id?: string }} props with an `id`, it shows that sale's control room */
export function Admin({ section = "sales", id }) {
  const [lifts, setLifts] = useState(0); // The section's key, so that it reloads when the hold is lifted.
  const demo = useDemo();
  if (!user.value?.roles.includes("admin")) return html`<p class="notice bad">${t("Only an admin can do that.")}</p>`;
  return html`<div class="admin">
    <nav class="tabs">
      ${Object.entries(SECTIONS)
        .filter(([name]) => (demo.enabled || name !== "inbox") && (demo.faults || name !== "break"))
        .map(
          ([name, [label]]) =>
            html`<a href="#/admin/${name}" aria-current=${name === section ? "page" : undefined}>${t(label)}</a>`,
        )}
    </nav>
    <${RestoreNotice} onLifted=${() => setLifts(lifts + 1)} />
    ${id ? html`<${ControlRoom} id=${id} />` : html`<${SECTIONS[section][1]} key=${lifts} />`}
  </div>`;
}
