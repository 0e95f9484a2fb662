/** @import { Paged } from "../lib/hooks.js" */
/** @import { SaleSummary } from "../lib/types.js" */
import { call } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { count, money, time } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { DialogButton } from "../ui/dialog.js";
import { Title } from "../ui/widgets.js";
import { CrowdButton } from "./crowd.js";
import { NewSale } from "./new-sale.js";
import { Restock, table } from "./parts.js";

export function Sales() {
  /** @type {Paged<SaleSummary>} */
  const list = usePaged("/api/admin/sales");
  useResource("/api/sales?limit=1", 1000); // For the shop's time.
  return html`
    <div class="spread heading">
      <${Title} text=${t("Sales")} />
      <div class="actions"><${CrowdButton} /><${NewSale} onDone=${list.reload} /></div>
    </div>
    ${table(list, [
      [t("Sale"), (sale) => html`<a href="#/sales/${sale.id}">${sale.name}</a> <small>#${sale.id}</small>`],
      [t("Status"), (sale) => html`<${Phase} sale=${sale} />`],
      [t("Time"), (sale) => `${time(sale.startsAt)} – ${time(sale.endsAt)}`],
      [t("Price"), (sale) => money(sale.priceCents)],
      [t("Units"), (sale) => count(sale.total)],
      [
        "",
        (sale) =>
          html`<div class="actions">
            <${SaleButtons} sale=${sale} onDone=${list.reload} />
            <a class="button" href="#/admin/sales/${sale.id}">${t("Control room")}</a>
          </div>`,
      ],
    ])}
  `;
}

/** @param {{ sale: SaleSummary }} props */
export function Phase({ sale }) {
  if (now() >= Date.parse(sale.endsAt)) return html`<span class="badge">${t("Ended")}</span>`;
  if (now() < Date.parse(sale.startsAt)) return html`<span class="badge unpaid">${t("Coming")}</span>`;
  return html`<span class="badge paid">${t("On now")}</span>`;
}

/** @param {{ sale: SaleSummary, onDone: () => void }} props */
export const SaleButtons = ({ sale, onDone }) =>
  now() < Date.parse(sale.endsAt) &&
  html`
    <${Restock} path="/api/admin/sales/${sale.id}/restock" name=${sale.name} onDone=${onDone} />
    <${DialogButton}
      label=${t("Close")}
      title=${t("End this sale now?")}
      note=${t("{name}: its orders stay as they are, and it cannot be opened again.", { name: sale.name })}
      onSubmit=${() => call("POST", `/api/admin/sales/${sale.id}/close`).then(onDone)}
    />
  `;
