/** @import { Ad, BestSeller } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { useDemo } from "../lib/demo.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { loaded, thumbnail } from "../ui/widgets.js";
import { ProductGrid } from "./product-cards.js";
import { SaleStrip } from "./timetable.js";

export function Home() {
  /** @type {Ad[]} */
  const all = useResource("/api/ads").data?.items ?? [];
  // An ad whose picture does not load is left out, and leaves no hole.
  const [broken, setBroken] = useState(/** @type {Ad[]} */ ([]));
  const ads = all.filter((ad) => !broken.includes(ad));
  const onBroken = (/** @type {Ad} */ ad) => setBroken((earlier) => [...earlier, ad]);
  /** @type {BestSeller[]} */
  const bestSellers = useResource("/api/products/best-sellers?limit=4").data?.items ?? [];
  const products = useResource("/api/products?limit=12");
  return html`
    <h1 class="unseen">Stampede</h1>
    ${
      useDemo().faults &&
      html`<p class="notice spread break-it">
        <span
          >${t("This demo can be broken on purpose. Come in as admin, kill a service under a crowd, and watch it lose nothing.")}</span
        >
        <a class="button" href="#/admin/break">${t("Break it")}</a>
      </p>`
    }
    <${Hero} ads=${ads.filter((ad) => ad.position === "hero")} onBroken=${onBroken} />
    <${SaleStrip} />
    ${
      bestSellers.length > 0 &&
      html`<section>
        <h2>${t("Best sellers")}</h2>
        <${ProductGrid} products=${bestSellers} />
      </section>`
    }
    ${ads.filter((ad) => ad.position === "banner").map((ad) => html`<section><${Poster} ad=${ad} onBroken=${onBroken} /></section>`)}
    <section>
      <div class="spread">
        <h2>${t("On the shelves")}</h2>
        <a href="#/products">${t("See all")}</a>
      </div>
      ${loaded(products, (page) => html`<${ProductGrid} products=${page.items} />`)}
    </section>
  `;
}

/** @param {{ ads: Ad[], onBroken: (ad: Ad) => void }} props */
function Hero({ ads, onBroken }) {
  const [chosen, show] = useState(0);
  const shown = Math.min(chosen, ads.length - 1);
  return (
    ads.length > 0 &&
    html`<section class="hero">
      <${Poster} ad=${ads[shown]} onBroken=${onBroken} />
      <div class="dots">
        ${ads.map((ad, i) => html`<button aria-label=${ad.title} aria-pressed=${i === shown} onClick=${() => show(i)} />`)}
      </div>
    </section>`
  );
}

/** @param {{ ad: Ad, onBroken: (ad: Ad) => void }} props */
const Poster = ({ ad, onBroken }) =>
  html`<a class="poster" href=${ad.linkUrl || undefined}
    ><img
      src=${thumbnail(ad.imageUrl, "large")}
      alt=${ad.title}
      width="1200"
      height="400"
      onError=${() => onBroken(ad)}
  /></a>`;
