/** @import { Paged } from "../lib/hooks.js" */
/** @import { AccountSummary } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { call, withQuery } from "../lib/api.js";
import { dateTime } from "../lib/format.js";
import { usePaged } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { explain, Mistake } from "../errors/explain.js";
import { parameter } from "../lib/router.js";
import { DialogButton, FormDialog } from "../ui/dialog.js";
import { ErrorNotice, Title } from "../ui/widgets.js";
import { Done, FilterBox, table } from "./parts.js";
import { cancelUnpaidOrders } from "./unpaid-orders.js";

export function Accounts() {
  const q = parameter("q");
  /** @type {Paged<AccountSummary>} */
  const list = usePaged(withQuery("/api/admin/accounts", { q }));
  const [done, setDone] = useState("");
  const [error, setError] = useState(/** @type {unknown} */ (undefined));

  /** @param {AccountSummary} account */
  async function cancelOrders(account) {
    const cancelled = await cancelUnpaidOrders(account);
    setError(undefined);
    setDone(t("Unpaid orders of {name} that were cancelled: {cancelled}.", { name: account.username, cancelled }));
  }
  /** @type {(account: AccountSummary, values: { cancel: boolean }) => Promise<void>} */
  async function block(account, { cancel }) {
    setDone("");
    // The block comes first, or the account could order again in between.
    await call("POST", `/api/admin/accounts/${account.id}/block`);
    if (cancel) {
      await cancelOrders(account).catch((failure) =>
        setError(
          new Mistake(
            `${t("{name} is blocked, but may still have unpaid orders. Press “Cancel unpaid orders”.", { name: account.username })} ${explain(failure)}`,
          ),
        ),
      );
    }
    list.reload();
  }

  /** @param {AccountSummary} account */
  const blockButton = (account) =>
    html`<${DialogButton}
      label=${t("Block")}
      note=${t("{name} can no longer sign in or buy, and loses every place in line. Their paid orders stay, and are marked under Orders.", { name: account.username })}
      fields=${[{ name: "cancel", label: t("Also cancel their unpaid orders"), type: "checkbox", value: true }]}
      onSubmit=${(/** @type {{ cancel: boolean }} */ values) => block(account, values)}
    />`;
  /** @param {AccountSummary} account */
  const blockedButtons = (account) => html`
    <${DialogButton}
      label=${t("Cancel unpaid orders")}
      note=${account.username}
      onSubmit=${() => cancelOrders(account)}
    />
    <${DialogButton}
      label=${t("Unblock")}
      note=${t("{name} can sign in and buy again. Their places in line do not come back.", { name: account.username })}
      onSubmit=${() => call("POST", `/api/admin/accounts/${account.id}/unblock`).then(list.reload)}
    />
  `;
  /** @param {AccountSummary} account */
  const eraseButton = (account) =>
    html`<${DialogButton}
      label=${t("Erase")}
      note=${t("The name, addresses and phone numbers of {name} are deleted for good. Their orders keep their items and amounts.", { name: account.username })}
      onSubmit=${() => call("POST", `/api/admin/accounts/${account.id}/erase`).then(list.reload)}
    />`;
  return html`
    <div class="spread heading">
      <${Title} text=${t("Accounts")} />
      <div class="actions"><${FilterBox} label=${t("Filter by name")} /></div>
    </div>
    <${Done} text=${done} />
    <${ErrorNotice} error=${error} />
    ${table(list, [
      [t("Name"), (account) => html`${account.username} <small>#${account.id}</small>`],
      // The shop does not know when the accounts of its first release were made.
      [t("Registered"), (account) => (Date.parse(account.createdAt) ? dateTime(account.createdAt) : "–")],
      [t("Status"), (account) => (account.blocked ? html`<span class="badge bad">${t("Blocked")}</span>` : "–")],
      [
        "",
        (account) =>
          html`<div class="actions">
            <a class="button" href="#${withQuery("/admin/orders", { buyer: account.username })}">${t("Orders")}</a>
            ${!account.roles.includes("admin") && (account.blocked ? blockedButtons(account) : blockButton(account))}
            ${!account.builtIn && html`<${ResetLink} account=${account} />${eraseButton(account)}`}
          </div>`,
      ],
    ])}
  `;
}

/** @param {{ account: AccountSummary }} props */
function ResetLink({ account }) {
  const [link, setLink] = useState("");
  async function create() {
    const { token } = await call("POST", `/api/admin/accounts/${account.id}/reset`);
    setLink(`${location.origin}/#/reset?token=${token}`);
  }
  return html`
    <${DialogButton}
      label=${t("Reset the password")}
      note=${t("Whoever has the link can take over {name}. Make sure that it is the owner who asks.", { name: account.username })}
      submit=${t("Make a link")}
      onSubmit=${create}
    />
    ${
      link &&
      html`<${FormDialog}
        title=${account.username}
        note=${t("Copy the link now. It works once, for a day.")}
        fields=${[{ name: "link", label: t("Link"), type: "long", value: link, attributes: { readonly: true } }]}
        submit=${t("Done")}
        onSubmit=${async () => {}}
        onClose=${() => setLink("")}
      />`
    }
  `;
}
