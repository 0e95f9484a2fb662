/** @import { Cart } from "../lib/types.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call, postOnce } from "../lib/api.js";
import { money } from "../lib/format.js";
import { useAction } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { t } from "../lib/i18n.js";
import { go } from "../lib/router.js";
import { Button, Empty, loaded, Picture, Problem, Stepper, Title } from "../ui/widgets.js";
import { cartChanged, useCart } from "./cart-state.js";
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
  /** @param {() => Promise<unknown>} work */
  const change = (work) => action.run(() => work().finally(cartChanged));
  const checkOut = () =>
    change(async () => go(`/orders/${(await postOnce("/api/orders", { expectedTotalCents: cart.totalCents })).id}`));

  if (cart.items.length === 0) return html`<${Empty} text=${t("Your cart is empty.")} />`;
  return html`<div class="with-summary">
    <ul class="card lines">
      ${cart.items.map((item) => {
        const path = `/api/cart/items/${item.productId}`;
        return html`<li key=${item.productId}>
          <${Picture} url=${products.get(item.productId)?.imageUrl} />
          <div>
            <a href="#/products/${item.productId}">${item.name}</a>
            <small>${item.onSale ? money(item.unitPriceCents) : t("That product is no longer on sale.")}</small>
          </div>
          <div class="actions">
            ${item.onSale && html`<${Quantity} path=${path} stored=${item.quantity} />`}
            <${Button} class="quiet" onClick=${() => change(() => call("DELETE", path))}>${t("Remove")}<//>
          </div>
        </li>`;
      })}
    </ul>
    <div class="card stack">
      <p class="spread">${t("Total")}<span class="price">${money(cart.totalCents)}</span></p>
      <${Button} class="primary large" busy=${action.busy} onClick=${checkOut}>${t("Check out")}<//>
      <${Problem} error=${action.error} />
    </div>
  </div>`;
}

/**
 * Follows each click at once, and sends the latest number when the one before has been saved.
 * @param {{ path: string, stored: number }} props
 */
function Quantity({ path, stored }) {
  const [shown, show] = useState(stored);
  const wanted = useRef(stored);
  const action = useAction();
  // At once: a plain effect runs a frame later, and would undo a click made in between.
  useLayoutEffect(() => void (action.busy || show(stored)), [stored]);
  /** @param {number} quantity */
  function choose(quantity) {
    show((wanted.current = quantity));
    action.run(async () => {
      try {
        for (let sent = 0; sent !== wanted.current;) await call("PUT", path, { quantity: (sent = wanted.current) });
      } catch (failure) {
        show(stored);
        throw failure;
      } finally {
        cartChanged();
      }
    });
  }
  return html`<${Stepper} value=${shown} max=${Infinity} onChange=${choose} /><${Problem} error=${action.error} />`;
}
