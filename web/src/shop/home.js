/** @import { Ad, Product } from "../lib/types.js" */
import { useState } from "preact/hooks";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { loaded } from "../ui/widgets.js";
import { ProductGrid } from "./product-cards.js";
import { SaleStrip } from "./timetable.js";

export function Home() {
  /** @type {Ad[]} */
  const ads = useResource("/api/ads").data?.items ?? [];
  /** @type {Product[]} */
  const bestSellers = useResource("/api/products/best-sellers?limit=4").data?.items ?? [];
  const products = useResource("/api/products?limit=12");
  return html`
    <h1 class="unseen">Stampede</h1>
    <${Hero} ads=${ads.filter((ad) => ad.position === "hero")} />
    <${SaleStrip} />
    ${
      bestSellers.length > 0 &&
      html`<section>
        <h2>${t("Best sellers")}</h2>
        <${ProductGrid} products=${bestSellers} />
      </section>`
    }
    ${ads.filter((ad) => ad.position === "banner").map((ad) => html`<section><${Poster} ad=${ad} /></section>`)}
    <section>
      <div class="spread">
        <h2>${t("On the shelves")}</h2>
        <a href="#/products">${t("See all")}</a>
      </div>
      ${loaded(products, (page) => html`<${ProductGrid} products=${page.items} />`)}
    </section>
  `;
}

/** @param {{ ads: Ad[] }} props */
function Hero({ ads }) {
  const [shown, show] = useState(0);
  return (
    ads.length > 0 &&
    html`<section class="hero">
      <${Poster} ad=${ads[shown]} />
      <div class="dots">
        ${ads.map((ad, i) => html`<button aria-label=${ad.title} aria-pressed=${i === shown} onClick=${() => show(i)} />`)}
      </div>
    </section>`
  );
}

/** @param {{ ad: Ad }} props */
const Poster = ({ ad }) =>
  html`<a class="poster" href=${ad.linkUrl || undefined}
    ><img src=${ad.imageUrl} alt=${ad.title} width="1200" height="400"
  /></a>`;
