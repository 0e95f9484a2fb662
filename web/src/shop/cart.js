/** @import { Cart, CartItem, Order, ProductStock } from "../../api/types.js" */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { money } from "../lib/format.js";
import { useAction, useResource } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { go, rememberPage, signInLink } from "../lib/router.js";
import { sessionSignal, user } from "../lib/session.js";
import { Button, Empty, ErrorNotice, loaded, Picture, Stepper, Title } from "../ui/widgets.js";
import { announce } from "./announcement.js";
import { cartIsChanging, changeCart, checkOut, readCart, saveQuantity, useCart } from "./cart-state.js";
import { OrderLines } from "./orders.js";
import { useProducts } from "./product-cards.js";
import { MAX_UNITS, totalOf } from "./visitor-cart.js";

export function CartPage() {
  const cart = useCart();
  // The cart as it was before this page opened may be out of date, and is not shown.
  const [before] = useState(cart.data);
  useLayoutEffect(() => void readCart(), []);
  return html`
    <${Title} text=${t("Your cart")} />
    ${loaded(cart.data === before ? { ...cart, data: undefined } : cart, (data) => html`<${Contents} cart=${data} />`)}
    <${UnpaidOrders} key=${cart.data?.revision} />
  `;
}

/** @param {{ cart: Cart }} props */
function Contents({ cart }) {
  const ids = cart.items.map((item) => item.productId);
  const products = useProducts(ids);
  const stock = useResource(ids.length > 0 && `/api/inventory?ids=${ids}`, 5000);
  const action = useAction();
  // By product, the quantities that the buyer has chosen and the shop has yet to show.
  const [chosen, setChosen] = useState(/** @type {Record<string, number | undefined>} */ ({}));
  // A layout effect, because a plain effect runs a frame later, and would undo a click made in between.
  useLayoutEffect(() => void (cartIsChanging() || setChosen({})), [cart]);
  const items = cart.items.map((item) => ({ ...item, quantity: chosen[item.productId] ?? item.quantity }));
  const totalCents = totalOf(items);

  // Pressing the button in a background window reloads the cart, which may change before the mouse is released. So the
  // checkout compares the cart at the press with the cart at the click.
  const showing = JSON.stringify([items.map((item) => [item.productId, item.quantity]), totalCents]);
  const atPress = useRef(/** @type {string | undefined} */ (undefined));

  /** @param {MouseEvent} click */
  async function order(click) {
    if (click.detail > 0 && (atPress.current ?? showing) !== showing) throw new Refusal(409, { code: "cart_changed" });
    const session = sessionSignal();
    const stillHere = rememberPage();
    const wanted = items.filter((item) => item.quantity > 0);
    const { id } = await checkOut(wanted, totalCents).catch((failure) => {
      stock.reload();
      if (!stillHere() && !session.aborted) announce(t("Your checkout was not confirmed."), "/cart");
      throw failure;
    });
    if (stillHere()) go(`/orders/${id}`);
    else announce(t("Your order is placed, and waits for your payment."), `/orders/${id}`);
  }

  if (items.length === 0) return html`<${Empty} text=${t("Your cart is empty.")} />`;
  /** @type {ProductStock[] | undefined} */
  const inStock = stock.data?.items;
  return html`<div class="with-summary">
    <ul class="card lines" inert=${action.busy === true}>
      ${items.map((item) => {
        /** @param {number} [quantity] */
        const show = (quantity) => {
          setChosen((last) => ({ ...last, [item.productId]: quantity }));
          if (quantity === undefined) return;
          // The press itself ends the typing of a quantity, and that change is the user's own.
          atPress.current = undefined;
          if (action.error) action.reset();
        };
        const picture = products.get(item.productId)?.imageUrl;
        const left = inStock && (inStock.find((row) => row.productId === item.productId)?.available ?? 0);
        return html`<${CartLine} key=${item.productId} item=${item} picture=${picture} left=${left} show=${show} />`;
      })}
    </ul>
    <div class="card stack">
      <p class="spread">${t("Total")}<span class="price">${money(totalCents)}</span></p>
      ${
        user.value
          ? html`<${Button}
              class="primary large"
              busy=${action.busy}
              onPointerDown=${() => (atPress.current = showing)}
              onClick=${(/** @type {MouseEvent} */ click) => action.run(() => order(click))}
              >${t("Check out")}<//
            >`
          : html`<a class="button primary large" href=${signInLink()}>${t("Sign in to check out")}</a>`
      }
      <${ErrorNotice} error=${action.error} />
    </div>
  </div>`;
}

/** Unpaid orders from the cart, so that a buyer finds a checkout whose reply was lost, or that another tab made. */
function UnpaidOrders() {
  /** @type {Order[]} */
  const all = useResource(user.value && "/api/orders?status=unpaid&limit=20", 5000).data?.items ?? [];
  const unpaid = all.filter((order) => !order.saleId && !order.cancelling);
  return (
    unpaid.length > 0 &&
    html`<section class="unpaid-orders stack">
      <p class="notice good" role="status">${t("These orders wait for your payment:")}</p>
      <${OrderLines} orders=${unpaid} />
    </section>`
  );
}

/**
 * Shows each click at once. A queued quantity is not sent if the user has chosen another since.
 * @param {{ item: CartItem, picture?: string | null, left?: number, show: (quantity?: number) => void }} props
 */
function CartLine({ item, picture, left, show }) {
  const latest = useRef(item.quantity);
  const saved = useRef(item.quantity);
  const unsaved = useRef(0);
  const [error, setError] = useState(/** @type {unknown} */ (undefined));
  const removal = useAction();
  /** @param {number} quantity 0 removes the line */
  async function choose(quantity) {
    if (unsaved.current++ === 0) saved.current = item.quantity;
    show((latest.current = quantity));
    setError(undefined);
    try {
      await changeCart(async () => {
        if (quantity !== latest.current) return;
        await saveQuantity(item, saved.current, quantity);
        saved.current = quantity;
      });
    } catch (failure) {
      show(undefined);
      setError(failure);
    } finally {
      unsaved.current--;
    }
  }

  return html`<li>
    <${Picture} url=${picture} />
    <div>
      <a href="#/products/${item.productId}">${item.name}</a>
      ${item.onSale && html`<small>${money(item.unitPriceCents)}</small>`}
      ${warningsOf(item, left).map((text) => html`<p class="warning">${text}</p>`)}
      <${ErrorNotice} error=${error} />
    </div>
    <div class="actions">
      ${
        item.onSale &&
        html`<${Stepper} value=${item.quantity} max=${MAX_UNITS} onChange=${choose} />
          <b class="subtotal">${money(item.unitPriceCents * item.quantity)}</b>`
      }
      <${Button} class="quiet" busy=${removal.busy} onClick=${() => removal.run(() => choose(0))}>${t("Remove")}<//>
    </div>
  </li>`;
}

/**
 * @param {CartItem} item
 * @param {number} [left] its stock, if that is known
 */
function warningsOf({ onSale, variantRequired, quantity, unitPriceCents, addedPriceCents }, left = Infinity) {
  if (variantRequired) return [t("That product has options now. Choose one on its page.")];
  if (!onSale) return [t("That product is no longer on sale.")];
  return [
    left < quantity && (left === 0 ? t("Out of stock") : t("Only {left} left", { left })),
    unitPriceCents > addedPriceCents && t("It cost {price} when you added it.", { price: money(addedPriceCents) }),
  ].filter(Boolean);
}
