/** @import { Resource } from "../lib/hooks.js" */
/** @import { Product } from "../../api/types.js" */
import { useState } from "preact/hooks";
import { withQuery } from "../lib/api.js";
import { money } from "../lib/format.js";
import { useAction, usePaged, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { parameter } from "../lib/router.js";
import { Button, Empty, ErrorNotice, loaded, Pager, Picker, Picture, Stepper, Title } from "../ui/widgets.js";
import { addToCart, useCart } from "./cart-state.js";
import { fullName, listPrice, ProductGrid, useProducts, useStock } from "./product-cards.js";
import { salesIn } from "./sale-parts.js";
import { MAX_UNITS } from "./visitor-cart.js";

export function ProductList() {
  const q = parameter("q");
  const list = usePaged(withQuery("/api/products", { q }), 24);
  return html`
    <${Title} text=${q ? t("Results for “{q}”", { q }) : t("On the shelves")} />
    ${loaded(list, ({ items }) =>
      items.length ? html`<${ProductGrid} products=${items} />` : html`<${Empty} text=${t("Nothing matches.")} />`,
    )}
    <${Pager} list=${list} />
  `;
}

/** @param {{ id: string }} props */
export function ProductPage({ id }) {
  /** @type {Resource<Product>} */
  const resource = useResource(`/api/products/${id}`);
  const options = useOptions(resource.data);
  const { stock } = useStock(options?.map((each) => each.id) ?? []);
  return loaded(
    resource,
    (product) =>
      html`<article class="detail">
        <${Picture} url=${product.imageUrl} size="large" />
        <div class="stack">
          <${Title} text=${product.name} />
          <p class="description">${product.description}</p>
          <div class="card stack">
            <p class="spread">
              <span class="price"
                >${product.variantRequired ? listPrice(withPricesInStock(product, options, stock)) : money(product.priceCents)}</span
              >
              <small>${t("Views: {views}", { views: product.views })}</small>
            </p>
            <${Picker}
              options=${(options ?? []).map((each) => ({ label: each.option ?? each.name, href: `#/products/${each.id}`, chosen: each.id === id, soldOut: stock && !stock.get(each.id) }))}
            />
            <${Offer} product=${product} options=${options} />
          </div>
        </div>
      </article>`,
  );
}

/**
 * The product with the lowest price among the options that are in stock, if any is.
 * @param {Product} product
 * @param {Product[]} [options]
 * @param {Map<string, number>} [stock]
 */
function withPricesInStock(product, options = [], stock = new Map()) {
  const prices = options.filter(({ id }) => stock.get(id)).map(({ priceCents }) => priceCents);
  return prices.length > 0 ? { ...product, lowestPriceCents: Math.min(...prices) } : product;
}

/** @param {{ product: Product, options?: Product[] }} props */
function Offer({ product, options }) {
  if (!product.onSale || (product.variantRequired && options?.length === 0))
    return html`<p class="notice">${t("That product is no longer on sale.")}</p>`;
  if (product.variantRequired)
    return html`<p class="muted spread">
      <span>${t("Choose an option.")}</span><${FlashSaleLink} products=${options ?? []} />
    </p>`;
  // The sizes come first, or a quick click would buy one that the user has not chosen.
  if (!options && (product.variantOf || product.lowestPriceCents))
    return html`<p class="muted" role="status">${t("Loading…")}</p>`;
  return html`<${AddToCart} product=${product} />`;
}

/**
 * The variants on a product's page. Their parent is one of them if it has an option of its own.
 * @param {Product} [product]
 * @returns {Product[] | undefined} undefined until they are known
 */
function useOptions(product) {
  const parentId = product?.variantOf ?? product?.id;
  const parent = useProducts(product?.variantOf ? [product.variantOf] : []).get(parentId ?? "") ?? product;
  const variants = useResource(parentId && `/api/products?variantOf=${parentId}&limit=200`).data?.items;
  return variants?.length && parent?.option && parent.onSale && !parent.variantOf ? [parent, ...variants] : variants;
}

/** @param {{ products: Product[] }} props their units may be in a flash sale */
function FlashSaleLink({ products }) {
  const sale = salesIn(useResource("/api/sales").data).find(
    ({ productId, available }) => available > 0 && products.some(({ id }) => id === productId),
  );
  return sale && html` <a href="#/sales/${sale.id}">${t("It is in a flash sale")}</a>`;
}

/** @param {{ product: Product }} props */
function AddToCart({ product }) {
  /** @type {number | undefined} */
  const available = useResource(`/api/inventory/${product.id}`).data?.available;
  const inCart = useCart().data?.items.find(({ productId }) => productId === product.id)?.quantity ?? 0;
  const room = Math.min(available ?? MAX_UNITS, MAX_UNITS) - inCart;
  const [chosen, setChosen] = useState(1);
  const quantity = Math.max(1, Math.min(chosen, room));
  const action = useAction();
  const [added, setAdded] = useState(0);
  const add = () => action.run(() => addToCart(item).then(() => setAdded(quantity)));
  /** @param {number} number */
  function choose(number) {
    setChosen(number);
    action.reset();
  }
  const item = { productId: product.id, name: fullName(product), quantity, addedPriceCents: product.priceCents };

  if (available === 0)
    return html`<p class="notice spread">
      <span>${t("Out of stock")}</span><${FlashSaleLink} products=${[product]} />
    </p>`;
  return html`
    ${available && html`<p class="muted">${t("{available} in stock", { available })}</p>`}
    <div class="buy stack">
      <b class="what">${[product.option, money(product.priceCents)].filter(Boolean).join(" · ")}</b>
      <div class="actions">
        <${Stepper} value=${quantity} max=${Math.max(1, room)} onChange=${choose} />
        <${Button}
          class="primary large"
          aria-disabled=${room <= 0}
          busy=${action.busy}
          onClick=${() => room > 0 && add()}
          >${t("Add to cart")}<//
        >
      </div>
      <${ErrorNotice} error=${action.error} />
      ${
        (action.done || room <= 0) &&
        html`<p class="notice spread ${action.done ? "good" : ""}" role="status">
          <span
            >${[action.done && t("Added. Quantity: {added}.", { added }), room <= 0 && t("Your cart has all {units} that you can buy.", { units: inCart })].filter(Boolean).join(" ")}</span
          >
          ${" "}<a href="#/cart">${t("Go to your cart")}</a>
        </p>`
      }
    </div>
  `;
}
