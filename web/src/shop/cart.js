/** @import { Cart, Item } from "../lib/types.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, postOnce } from "../lib/api.js";
import { money } from "../lib/format.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { Button, Empty, loaded, Picture, Problem, Stepper, Title } from "../ui/widgets.js";
import { cartIsChanging, changeCart, useCart } from "./cart-state.js";
import { useProducts } from "./product-cards.js";

export function CartPage() {
  return html`
    <${Title} text=${t("Your cart")} />
    ${loaded(useCart(), (cart) => html`<${Contents} cart=${cart} />`)}
  `;
}

/** @param {{ cart: Cart }} props */
function Contents({ cart }) {
  const products = useProducts(cart.items.map((item) => item.productId));
  const action = useAction();
  // By product, the quantities that the buyer has chosen and the shop has yet to show.
  const [chosen, setChosen] = useState(/** @type {Record<string, number | undefined>} */ ({}));
  // At once: a plain effect runs a frame later, and would undo a click made in between.
  useLayoutEffect(() => void (cartIsChanging() || setChosen({})), [cart]);
  const items = cart.items.map((item) => ({ ...item, quantity: chosen[item.productId] ?? item.quantity }));
  const totalCents = items.reduce((sum, item) => sum + (item.onSale ? item.unitPriceCents * item.quantity : 0), 0);
  const order = async () => go(`/orders/${(await postOnce("/api/orders", { expectedTotalCents: totalCents })).id}`);
  const checkOut = () => action.run(() => changeCart(order));

  if (items.length === 0) return html`<${Empty} text=${t("Your cart is empty.")} />`;
  return html`<div class="with-summary">
    <ul class="card lines" inert=${action.busy === true}>
      ${items.map((item) => {
        /** @param {number} [quantity] */
        const show = (quantity) => setChosen((last) => ({ ...last, [item.productId]: quantity }));
        const picture = products.get(item.productId)?.imageUrl;
        return html`<${Line} key=${item.productId} item=${item} picture=${picture} show=${show} />`;
      })}
    </ul>
    <div class="card stack">
      <p class="spread">${t("Total")}<span class="price">${money(totalCents)}</span></p>
      <${Button} class="primary large" busy=${action.busy} onClick=${checkOut}>${t("Check out")}<//>
      <${Problem} error=${action.error} />
    </div>
  </div>`;
}

/**
 * Shows each click at once. A quantity that is outdated by the time its turn comes is not sent.
 * @param {{ item: Item, picture?: string | null, show: (quantity?: number) => void }} props
 */
function Line({ item, picture, show }) {
  const path = `/api/cart/items/${item.productId}`;
  const latest = useRef(item.quantity);
  const [error, setError] = useState(/** @type {unknown} */ (undefined));
  const removal = useAction();
  /** @param {number} quantity 0 removes the line */
  async function choose(quantity) {
    show((latest.current = quantity));
    setError(undefined);
    const save = () => (quantity === 0 ? call("DELETE", path) : call("PUT", path, { quantity }));
    try {
      await changeCart(async () => quantity === latest.current && save());
    } catch (failure) {
      show(undefined);
      setError(failure);
    }
  }

  return html`<li>
    <${Picture} url=${picture} />
    <div>
      <a href="#/products/${item.productId}">${item.name}</a>
      <small>${item.onSale ? money(item.unitPriceCents) : t("That product is no longer on sale.")}</small>
    </div>
    <div class="actions">
      ${item.onSale && html`<${Stepper} value=${item.quantity} max=${Infinity} onChange=${choose} />`}
      <${Problem} error=${error} />
      <${Button} class="quiet" busy=${removal.busy} onClick=${() => removal.run(() => choose(0))}>${t("Remove")}<//>
    </div>
  </li>`;
}
