/** @import { Resource } from "../../lib/hooks.js" */
/** @import { DropSummary, Sale } from "../../../api/types.js" */
import { useResource } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { t } from "../../lib/i18n.js";
import { parameter } from "../../lib/router.js";
import { loaded, Picker, Title } from "../../ui/widgets.js";
import { CrowdButton } from "../crowd.js";
import { SaleButtons } from "../sale-buttons.js";
import { Phase } from "../sales.js";
import { Panels } from "./panels.js";
import { Takings } from "./takings.js";

/** @param {{ id: string }} props it shows all of that sale's sizes together, unless the page's URL has the parameter `only` */
export function ControlRoom({ id }) {
  /** @type {Resource<Sale>} */
  const resource = useResource(`/api/sales/${id}`, 1000);
  /** @type {Resource<DropSummary>} */
  const { data: summary, error } = useResource(`/api/admin/sales/${id}/summary`, 2000);
  const all = Boolean(resource.data?.siblingIds.length) && !parameter("only");
  return html`<div class="control-room">
    ${loaded(
      // Once the sale is known, the panels say what is down.
      { ...resource, error: resource.data ? undefined : resource.error },
      (sale) => html`
        <div class="spread heading">
          <div class="actions">
            <${Title} text=${t("Control room: {name}", { name: all ? sale.name.split(" · ")[0] : sale.name })} />
            <${Phase} sale=${all && summary ? { ...sale, available: summary.total.available } : sale} />
          </div>
          <div class="actions">
            ${!all && html`<a class="button" href="#/admin/orders?saleId=${id}">${t("Orders")}</a>`}
            <${SaleButtons} sale=${sale} onlyThis=${!all} withoutRestock=${all} onDone=${resource.reload} />
            <${CrowdButton} />
          </div>
        </div>
        ${summary && summary.siblings.length > 1 && html`<${SizePicker} id=${id} all=${all} summary=${summary} />`}
        <${Panels}
          key=${all}
          saleId=${id}
          all=${all}
          ended=${sale.state === "ended" && !(all && sale.siblings)}
          hasLine=${sale.state !== "ended"}
        >
          ${summary && !error && html`<${Takings} summary=${summary} />`}
        <//>
      `,
    )}
  </div>`;
}

/** @param {{ id: string, all: boolean, summary: DropSummary }} props */
const SizePicker = ({ id, all, summary }) =>
  html`<${Picker}
    options=${[
      { label: t("All {count} sizes", { count: summary.siblings.length }), href: `#/admin/sales/${id}`, chosen: all },
      ...summary.siblings.map((each) => ({
        label: each.name.split(" · ").at(-1),
        href: `#/admin/sales/${each.id}?only=true`,
        chosen: !all && each.id === id,
      })),
    ]}
  />`;
