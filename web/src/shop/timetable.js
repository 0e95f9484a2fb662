/** @import { Resource } from "../lib/hooks.js" */
/** @import { Timetable } from "../../api/types.js" */
import { now } from "../lib/clock.js";
import { pollMillisFor, useEvents } from "../lib/events.js";
import { time } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { pause } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { Countdown, Empty, loaded, Picture, Title } from "../ui/widgets.js";
import { useProducts } from "./product-cards.js";
import { SalePrice, salesIn, stateOf, StockBar } from "./sale-parts.js";
import { nameOf, oneForEachGroup } from "./siblings.js";

/**
 * The timetable, read again when the shop says that it has changed. Without a stream it is polled.
 * @returns {Resource<Timetable>}
 */
function useTimetable() {
  // A whole crowd hears of a change at once, and must not all ask at once.
  const outage = useEvents("/api/sales/events", () => pause(Math.random() * 1000).then(timetable.markOutdated));
  const timetable = useResource("/api/sales", outage && pollMillisFor(outage));
  return timetable;
}

/** The first few sales that have stock, for the home page. */
export function SaleStrip() {
  return html`<section>
    <div class="spread">
      <h2>${t("Flash sales")}</h2>
      <a href="#/sales">${t("See all")}</a>
    </div>
    ${loaded(useTimetable(), (timetable) => html`<${SaleGrid} timetable=${timetable} limit=${4} />`)}
  </section>`;
}

export function SaleList() {
  return html`
    <${Title} text=${t("Flash sales")} />
    ${loaded(useTimetable(), (timetable) => html`<${SaleGrid} timetable=${timetable} />`)}
  `;
}

/** @param {{ timetable: Timetable, limit?: number }} props with a limit, the sales that have stock come first */
function SaleGrid({ timetable, limit }) {
  const { approximate } = timetable;
  const all = salesIn(timetable);
  const products = useProducts(all.map((sale) => sale.productId));
  const groups = oneForEachGroup(all, products);
  const sales = limit ? groups.toSorted((a, b) => Number(!a.available) - Number(!b.available)).slice(0, limit) : groups;
  if (sales.length === 0) return html`<${Empty} text=${t("No sale is planned just now.")} />`;
  return html`${approximate && html`<p class="notice warning" role="status">${t("Buying is paused for a moment, and the stock shown may be out of date.")}</p>`}
    <div class="grid">
      ${sales.map((sale) => {
        const upcoming = stateOf(sale, now()) === "upcoming";
        return html`<a class="card tile" key=${sale.id} href="#/sales/${sale.id}">
          <p class="slot spread ${upcoming ? "" : "live"}">
            <strong>${upcoming ? time(sale.startsAt) : t("On now")}</strong>
            <span
              >${upcoming ? t("Starts in") : t("Ends in")}${" "}
              <${Countdown} until=${upcoming ? sale.startsAt : sale.endsAt}
            /></span>
          </p>
          <${Picture} url=${products.get(sale.productId)?.imageUrl} />
          <h3>
            ${nameOf(sale, products.get(sale.productId))}${sale.inviteOnly && html` <span class="badge">${t("By invitation")}</span>`}
          </h3>
          <${SalePrice} sale=${sale} product=${products.get(sale.productId)} />
          ${upcoming && sale.lineOpensAt && html`<small>${t("The draw opens at {time}", { time: time(sale.lineOpensAt) })}</small>`}
          <${StockBar} sale=${sale} />
        </a>`;
      })}
    </div>`;
}
