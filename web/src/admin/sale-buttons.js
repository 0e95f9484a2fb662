/** @import { Sale, SaleSummary } from "../../api/types.js" */
/** @import { Field } from "../ui/form.js" */
import { useState } from "preact/hooks";
import { call, withQuery } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { useAction, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { useProducts } from "../shop/product-cards.js";
import { salesIn } from "../shop/sale-parts.js";
import { DialogButton, FormDialog } from "../ui/dialog.js";
import { Button, ErrorNotice } from "../ui/widgets.js";
import { Restock } from "./parts.js";
import { saleFields, saleWarnings } from "./sale-fields.js";

/**
 * @typedef {object} Props
 * @property {SaleSummary} sale
 * @property {boolean} [onlyThis] Edit and Close offer this size first, and not all that share its limit
 * @property {() => void} onDone
 */

/** @param {Props & { withoutRestock?: boolean }} props */
export const SaleButtons = ({ withoutRestock, ...props }) =>
  now() < Date.parse(props.sale.endsAt) &&
  html`
    <${Edit} ...${props} />
    ${!withoutRestock && html`<${Restock} path="/api/admin/sales/${props.sale.id}/restock" name=${props.sale.name} onDone=${props.onDone} />`}
    ${props.sale.inviteOnly && html`<${Invitations} sale=${props.sale} />`}
    <${Close} ...${props} />
  `;

/**
 * The choice between all sizes and one. Its value is that of the query parameter `siblings`.
 * @param {Props} props
 * @returns {Field[]}
 */
const scopeFields = ({ sale, onlyThis }) =>
  sale.siblingIds.length === 0
    ? []
    : [
        {
          name: "siblings",
          label: t("Applies to"),
          value: String(!onlyThis),
          choices: [
            ["true", t("All {count} sizes", { count: sale.siblingIds.length + 1 })],
            ["false", t("Only {name}", { name: sale.name })],
          ],
        },
      ];

/** @param {Props} props */
function Close(props) {
  const { sale, onDone } = props;
  /** @param {{ siblings?: string }} values */
  const close = ({ siblings }) =>
    call("POST", withQuery(`/api/admin/sales/${sale.id}/close`, { siblings })).then(onDone);
  return html`<${DialogButton}
    label=${t("Close")}
    title=${t("End this sale now?")}
    note=${html`${t("{name}: its orders stay as they are, and it cannot be opened again.", { name: sale.name })}${" "}<${Waiters} sale=${sale} />`}
    fields=${scopeFields(props)}
    onSubmit=${close}
  />`;
}

/** @param {{ sale: SaleSummary }} props */
function Waiters({ sale }) {
  const siblings = salesIn(useResource(sale.siblingIds.length > 0 && "/api/sales").data).filter(({ id }) =>
    sale.siblingIds.includes(id),
  );
  const waiting = [sale, ...siblings].reduce((sum, each) => sum + (each.waiting ?? 0), 0);
  return html`<strong>
    ${waiting > 0 && t("Shoppers who lose their place in line: {waiting}. An edit in their favour keeps their places.", { waiting })}
    ${waiting > (sale.waiting ?? 0) && ` ${t("In this size alone: {waiting}.", { waiting: sale.waiting ?? 0 })}`}
  </strong>`;
}

/** @param {Props} props */
function Edit(props) {
  const [sale, setSale] = useState(/** @type {Sale | undefined} */ (undefined));
  const opening = useAction();
  const open = () => opening.run(async () => setSale(await call("GET", `/api/sales/${props.sale.id}`)));
  return html`
    <${Button} busy=${opening.busy} onClick=${open}>${t("Edit")}<//>
    <${ErrorNotice} error=${opening.error} />
    ${sale && html`<${EditDialog} sale=${sale} scope=${scopeFields(props)} onDone=${props.onDone} onClose=${() => setSale(undefined)} />`}
  `;
}

/** @param {{ sale: Sale, scope: Field[], onDone: () => void, onClose: () => void }} props */
function EditDialog({ sale, scope, onDone, onClose }) {
  const [siblings, setSiblings] = useState(scope.at(0)?.value);
  const product = useProducts([sale.productId]).get(sale.productId);
  // The shop shows the draw's seed only once the sale has started.
  const started = Boolean(sale.seed);
  /** @type {Field[]} Each size has its own number of units. */
  const units =
    siblings === "true"
      ? []
      : [{ name: "stock", label: t("Units"), type: "number", value: sale.total, attributes: { min: 1 } }];
  /** @param {object} changes */
  const save = (changes) =>
    call("PATCH", withQuery(`/api/admin/sales/${sale.id}`, { siblings }), { ...changes, siblings: undefined }).then(
      onDone,
    );
  return html`<${FormDialog}
    title=${sale.name}
    note=${`${started ? t("The sale has started, so only its end can change.") : t("While shoppers wait in line, only changes in their favour are allowed, such as a lower price, more units or a later end. Nobody loses their place.")} ${siblings === "false" && !started ? t("A new limit also holds for the sales that share it. The rest changes in this one alone.") : ""}`}
    fields=${[...scope, ...saleFields(sale, units).filter(({ name }) => !started || name === "endsAt")]}
    onEdit=${(/** @type {{ siblings?: string }} */ values) => setSiblings(values.siblings)}
    warn=${(/** @type {Partial<Sale>} */ values) => saleWarnings(values, product)}
    onlyChanges
    submit=${t("Save")}
    onSubmit=${save}
    onClose=${onClose}
  />`;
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
