import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { user } from "../lib/session.js";
import { Accounts } from "./accounts.js";
import { Ads } from "./ads.js";
import { ControlRoom } from "./control-room/control-room.js";
import { Orders } from "./orders.js";
import { Products } from "./products.js";
import { Sales } from "./sales.js";
import { Tools } from "./tools.js";
import { Webhooks } from "./webhooks.js";

/** @type {Record<string, [import("../lib/i18n.js").Phrase, import("preact").ComponentType]>} */
const SECTIONS = {
  sales: ["Sales", Sales],
  products: ["Products", Products],
  ads: ["Ads", Ads],
  orders: ["Orders", Orders],
  accounts: ["Accounts", Accounts],
  webhooks: ["Webhooks", Webhooks],
  tools: ["Tools", Tools],
};

/** @param {{ section?: string, id?: string }} props with the id of a sale, its control room */
export function Admin({ section = "sales", id }) {
  if (!user.value?.roles.includes("admin")) return html`<p class="notice bad">${t("Only an admin can do that.")}</p>`;
  return html`<div class="admin">
    <nav class="tabs">
      ${Object.entries(SECTIONS).map(
        ([name, [label]]) =>
          html`<a href="#/admin/${name}" aria-current=${name === section ? "page" : undefined}>${t(label)}</a>`,
      )}
    </nav>
    ${id ? html`<${ControlRoom} id=${id} />` : html`<${SECTIONS[section][1]} />`}
  </div>`;
}
