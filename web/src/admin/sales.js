/** @import { Paged } from "../lib/hooks.js" */
/** @import { SaleSummary } from "../../api/types.js" */
import { now } from "../lib/clock.js";
import { count, money, time } from "../lib/format.js";
import { usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Title } from "../ui/widgets.js";
import { CrowdButton } from "./crowd.js";
import { NewSaleButton } from "./new-sale.js";
import { table } from "./parts.js";
import { SaleButtons } from "./sale-buttons.js";

/** @param {number | null} [number] absent while the service that knows it is down */
const countIfKnown = (number) => (typeof number === "number" ? count(number) : "?");

export function Sales() {
  /** @type {Paged<SaleSummary>} */
  const list = usePaged("/api/admin/sales", 20, 2000);
  useResource("/api/sales?limit=1", 1000); // For the shop's time.
  return html`
    <div class="spread heading">
      <${Title} text=${t("Sales")} />
      <div class="actions"><${CrowdButton} /><${NewSaleButton} onDone=${list.reload} /></div>
    </div>
    ${table(list, [
      [
        t("Sale"),
        (sale) =>
          html`<a href="#/sales/${sale.id}">${sale.name}</a>
            <small
              >${" "}#${sale.id}${sale.siblingIds.length > 0 && ` · ${t("one limit with {sales}", { sales: sale.siblingIds.map((id) => `#${id}`).join(", ") })}`}</small
            >`,
      ],
      [t("Status"), (sale) => html`<${Phase} sale=${sale} />`],
      [t("Time"), (sale) => `${time(sale.startsAt)} – ${time(sale.endsAt)}`],
      [t("Price"), (sale) => money(sale.priceCents)],
      [t("Ordered"), (sale) => `${countIfKnown(sale.sold)} / ${count(sale.total)}`],
      [
        t("Left"),
        (sale) =>
          html`${countIfKnown(sale.available)}${" "}<small class="line"
              >${Boolean(sale.waiting) && now() < Date.parse(sale.endsAt) && t("{waiting} in line", { waiting: sale.waiting ?? 0 })}</small
            >`,
      ],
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
  if (sale.available === 0) return html`<span class="badge expired">${t("Sold out")}</span>`;
  return html`<span class="badge paid">${t("On now")}</span>`;
}
