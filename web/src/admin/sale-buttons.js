/** @import { Sale, SaleSummary } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { call } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { useProducts } from "../shop/product-cards.js";
import { DialogButton, FormDialog } from "../ui/dialog.js";
import { Button, ErrorNotice } from "../ui/widgets.js";
import { Restock } from "./parts.js";
import { saleFields, saleWarnings } from "./sale-fields.js";

/** @typedef {{ sale: SaleSummary, onDone: () => void }} Props */

/** @param {Props} props */
export const SaleButtons = ({ sale, onDone }) =>
  now() < Date.parse(sale.endsAt) &&
  html`
    <${Edit} sale=${sale} onDone=${onDone} />
    <${Restock} path="/api/admin/sales/${sale.id}/restock" name=${sale.name} onDone=${onDone} />
    ${sale.inviteOnly && html`<${Invitations} sale=${sale} />`}
    <${DialogButton}
      label=${t("Close")}
      title=${t("End this sale now?")}
      note=${html`${t("{name}: its orders stay as they are, and it cannot be opened again.", { name: sale.name })}
        ${" "}<strong
          >${Boolean(sale.waiting) && t("Shoppers who lose their place in line: {waiting}. An edit in their favour keeps their places.", { waiting: sale.waiting ?? 0 })}</strong
        >`}
      onSubmit=${() => call("POST", `/api/admin/sales/${sale.id}/close`).then(onDone)}
    />
  `;

/** @param {Props} props */
function Edit({ sale: { id }, onDone }) {
  const [sale, setSale] = useState(/** @type {Sale | undefined} */ (undefined));
  const product = useProducts(sale ? [sale.productId] : []).get(sale?.productId ?? "");
  const opening = useAction();
  const open = () => opening.run(async () => setSale(await call("GET", `/api/sales/${id}`)));
  // The shop shows the draw's seed only once the sale has started.
  const started = Boolean(sale?.seed);
  return html`
    <${Button} busy=${opening.busy} onClick=${open}>${t("Edit")}<//>
    <${ErrorNotice} error=${opening.error} />
    ${
      sale &&
      html`<${FormDialog}
        title=${sale.name}
        note=${`${started ? t("The sale has started, so only its end can change.") : t("While shoppers wait in line, only changes in their favour are allowed, such as a lower price, more units or a later end. Nobody loses their place.")} ${sale.siblingIds.length ? t("A new limit also holds for the sales that share it. The rest changes in this one alone.") : ""}`}
        fields=${saleFields(sale).filter(({ name }) => !started || name === "endsAt")}
        warn=${(/** @type {Partial<Sale>} */ values) => saleWarnings(values, product)}
        onlyChanges
        submit=${t("Save")}
        onSubmit=${(/** @type {unknown} */ changes) => call("PATCH", `/api/admin/sales/${id}`, changes).then(onDone)}
        onClose=${() => setSale(undefined)}
      />`
    }
  `;
}

/** @param {{ sale: SaleSummary }} props */
function Invitations({ sale }) {
  const [codes, setCodes] = useState(/** @type {string[]} */ ([]));
  /** @param {unknown} values */
  const create = async (values) =>
    setCodes((await call("POST", `/api/admin/sales/${sale.id}/invitations`, values)).codes);
  return html`
    <${DialogButton}
      label=${t("Invite")}
      note=${t("Each code lets one account buy in this sale, and in those that share its limit.")}
      fields=${[{ name: "count", label: t("How many codes"), type: "number", value: 10, attributes: { min: 1, max: 10_000 } }]}
      submit=${t("Create")}
      onSubmit=${create}
    />
    ${
      codes.length > 0 &&
      html`<${FormDialog}
        title=${sale.name}
        note=${t("Copy the codes now. They are not shown again.")}
        fields=${[{ name: "codes", label: t("Codes"), type: "long", value: codes.join("\n"), attributes: { readonly: true, rows: 10 } }]}
        submit=${t("Done")}
        onSubmit=${async () => {}}
        onClose=${() => setCodes([])}
      />`
    }
  `;
}
