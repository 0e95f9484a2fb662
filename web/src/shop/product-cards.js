/** @import { BestSeller, Product, ProductStock } from "../../api/types.js" */
import { money } from "../lib/format.js";
import { useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { Picture } from "../ui/widgets.js";

/**
 * Products by id, for their pictures. A page is drawn without them until they come, or if the catalog is down.
 * @param {string[]} ids
 * @returns {Map<string, Product>}
 */
export function useProducts(ids) {
  const wanted = [...new Set(ids)].slice(0, 200).join();
  /** @type {Product[]} */
  const products = useResource(wanted && `/api/products?ids=${wanted}`).data?.items ?? [];
  return new Map(products.map((product) => [product.id, product]));
}

/** @param {Product} product with variants, it is shown at the lowest of their prices */
export const listPrice = ({ priceCents, lowestPriceCents }) =>
  lowestPriceCents ? t("From {price}", { price: money(lowestPriceCents) }) : money(priceCents);

/**
 * The ordinary stock by product id. A product whose stock was never set is not in it.
 * @param {string[]} ids
 * @returns {{ stock?: Map<string, number>, error?: unknown }} no stock until it is known
 */
export function useStock(ids) {
  const { data, error } = useResource(ids.length > 0 && `/api/inventory?ids=${ids.slice(0, 200).join()}`);
  /** @type {ProductStock[] | undefined} */
  const levels = data?.items;
  return { stock: levels && new Map(levels.map(({ productId, available }) => [productId, available])), error };
}

/** @param {{ products: (Product & Partial<BestSeller>)[] }} props */
export const ProductGrid = ({ products }) =>
  html`<div class="grid">
    ${products.map(
      (product) =>
        html`<a class="card tile" key=${product.id} href="#/products/${product.id}">
          <${Picture} url=${product.imageUrl} />
          <h3>${product.name}</h3>
          <p class="spread">
            <span class="price">${listPrice(product)}</span>
            ${product.unitsSold ? html`<small>${t("{units} sold", { units: product.unitsSold })}</small>` : null}
          </p>
        </a>`,
    )}
  </div>`;

/** @param {Product} product */
export const fullName = ({ name, option }) => (option && !name.endsWith(` ${option}`) ? `${name} · ${option}` : name);
