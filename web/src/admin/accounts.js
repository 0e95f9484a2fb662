/** @import { Paged } from "../lib/hooks.js" */
/** @import { Account } from "../lib/types.js" */
import { call, withQuery } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { parameter } from "../lib/router.js";
import { DialogButton } from "../ui/dialog.js";
import { Title } from "../ui/widgets.js";
import { FilterBox, table } from "./parts.js";

export function Accounts() {
  const q = parameter("q");
  /** @type {Paged<Account>} */
  const list = usePaged(withQuery("/api/admin/accounts", { q }));
  /** @param {Account} account */
  const blockButton = ({ id, username, blocked }) =>
    html`<${DialogButton}
      label=${blocked ? t("Unblock") : t("Block")}
      note=${t(blocked ? "{name} can sign in and buy again." : "{name} can no longer sign in or buy. Their orders and places in line stay: cancel or refund those under Orders.", { name: username })}
      onSubmit=${() => call("POST", `/api/admin/accounts/${id}/${blocked ? "unblock" : "block"}`).then(list.reload)}
    />`;
  return html`
    <div class="spread heading">
      <${Title} text=${t("Accounts")} />
      <div class="actions"><${FilterBox} label=${t("Filter by name")} /></div>
    </div>
    ${table(list, [
      [t("Name"), (account) => html`${account.username} <small>#${account.id}</small>`],
      // The shop does not know when the accounts of its first release were made.
      [t("Registered"), (account) => (Date.parse(account.createdAt) ? dateTime(account.createdAt) : "–")],
      [t("Status"), (account) => (account.blocked ? html`<span class="badge expired">${t("Blocked")}</span>` : "–")],
      [
        "",
        (account) =>
          html`<div class="actions">
            <a class="button" href="#${withQuery("/admin/orders", { buyer: account.username })}">${t("Orders")}</a>
            ${!account.roles.includes("admin") && blockButton(account)}
          </div>`,
      ],
    ])}
  `;
}
