/** @import { Cart, CartItem, Order } from "../../api/types.js" */
import { call, insist, postOnce } from "../lib/api.js";
import { Refusal } from "../lib/http.js";
import { t } from "../lib/i18n.js";
import { rememberPage } from "../lib/router.js";
import { sessionSignal, user } from "../lib/session.js";
import { Store, useStore } from "../lib/store.js";
import { announce, withdraw } from "./announcement.js";
import { assignLines, forgetLine, MAX_UNITS, setVisitorsLine, visitorsCart, visitorsQuantity } from "./visitor-cart.js";

// The cart that the header and the cart page show, and every change to it.

const RETRY_MILLIS = 2000;

/** @type {Store<{ data?: Cart, error?: unknown }>} */
const shown = new Store({});

/** What belongs to one session. `latest` is the cart as the shop last gave it, which may be ahead of the page. */
const newState = () => ({
  queue: /** @type {Promise<unknown>} */ (Promise.resolve()),
  unfinished: 0,
  reads: 0,
  latest: /** @type {Cart | undefined} */ (undefined),
});
let state = newState();

export const useCart = () => ({ ...useStore(shown), reload: readCart });

export const cartIsChanging = () => state.unfinished > 0;

/** Does nothing while a change is under way, because the cart is read after the last. */
export async function readCart() {
  const mine = state;
  const read = ++mine.reads;
  const isNewest = () => mine === state && read === mine.reads && !cartIsChanging();
  if (!isNewest()) return;
  try {
    const data = await (user.value ? joinedCart(user.value.id) : visitorsCart());
    if (isNewest()) shown.set({ data: (mine.latest = data) });
  } catch (error) {
    if (!isNewest()) return;
    shown.set({ ...shown.value, error });
    if (error instanceof Refusal && error.isTemporary) setTimeout(() => isNewest() && readCart(), RETRY_MILLIS);
  }
}

/** Call it for each new session. */
export function openCart() {
  state = newState();
  shown.set({});
  readCart();
}

/**
 * The account's cart, after a visitor's lines have joined it. Each line has an idempotency key, so it is added
 * once, even if several tabs try.
 * @param {string} accountId
 * @returns {Promise<Cart>}
 */
async function joinedCart(accountId) {
  const notYet = t("Some of your items have not reached your cart yet.");
  try {
    await addWhatFits(assignLines(accountId), forgetLine);
    withdraw(notYet);
  } catch (failure) {
    if (!(failure instanceof Refusal && failure.isTemporary)) throw failure;
    // They stay in the browser, and the next read tries again.
    announce(notYet, "/cart");
  }
  return call("GET", "/api/cart");
}

/**
 * Adds to the account's cart, and tells the user what did not fit. Returns whether all did.
 * @template {Pick<CartItem, "productId" | "name" | "quantity" | "addedPriceCents"> & { key: string }} T
 * @param {T[]} lines
 * @param {(line: T) => void} [onSettled]
 */
export async function addWhatFits(lines, onSettled) {
  const leftOut = [];
  for (const line of lines) {
    const { productId, quantity, addedPriceCents, key } = line;
    try {
      await postOnce("/api/cart/items", { productId, quantity, addedPriceCents }, key);
    } catch (failure) {
      if (!(failure instanceof Refusal) || ![404, 409].includes(failure.status)) throw failure;
      if (failure.code === "too_many_units")
        await insist("PUT", `/api/cart/items/${productId}`, { quantity: MAX_UNITS });
      leftOut.push(line.name);
    }
    onSettled?.(line);
  }
  if (leftOut.length)
    announce(
      t("Off sale, in need of an option, or more than your cart can hold: {names}", { names: leftOut.join(", ") }),
      "/cart",
    );
  return leftOut.length === 0;
}

/**
 * Runs changes one after another, so that a slow one cannot undo a later one. If a change fails, the queued changes
 * that count on it fail too. When the session ends, all queued changes fail.
 * @template T
 * @param {() => Promise<T>} work
 */
export function changeCart(work, countsOnEarlier = true) {
  const mine = state;
  const session = sessionSignal();
  const earlier = mine.unfinished++ === 0 ? Promise.resolve() : mine.queue;
  const change = (countsOnEarlier ? earlier : earlier.catch(() => {})).then(() => {
    session.throwIfAborted();
    return work();
  });
  mine.queue = change;
  return change.finally(() => --mine.unfinished === 0 && readCart());
}

/** @param {Pick<CartItem, "productId" | "name" | "quantity" | "addedPriceCents">} item */
export async function addToCart({ name, ...item }) {
  const [stillHere, session] = [rememberPage(), sessionSignal()];
  const add = async () => {
    if (!user.value) return setVisitorsLine({ ...item, name }, visitorsQuantity(item.productId) + item.quantity);
    state.latest = await postOnce("/api/cart/items", item);
  };
  await changeCart(add, false).catch((failure) => {
    if (!stillHere() && !session.aborted)
      announce(t("{name} may not have been added to your cart.", { name }), "/cart");
    throw failure;
  });
}

/**
 * Call it inside changeCart. It refuses to replace a quantity that was changed somewhere else.
 * @param {CartItem} item
 * @param {number} was the quantity that the user started from
 * @param {number} quantity 0 removes the line
 */
export async function saveQuantity(item, was, quantity) {
  if (!user.value) {
    if (quantity > 0 && visitorsQuantity(item.productId) !== was) throw new Refusal(409, { code: "cart_changed" });
    return setVisitorsLine(item, quantity);
  }
  const path = `/api/cart/items/${item.productId}`;
  state.latest = await (quantity === 0 ? insist("DELETE", path) : insist("PUT", path, { quantity, was }));
}

/**
 * Orders exactly these lines at this total, or nothing.
 * @param {CartItem[]} items as the page shows them
 * @param {number} expectedTotalCents
 * @returns {Promise<Order>}
 */
export const checkOut = (items, expectedTotalCents) =>
  changeCart(async () => {
    const lines = (/** @type {CartItem[]} */ list) => list.map((item) => `${item.productId}×${item.quantity}`).join();
    // The reply to a change of quantity may have brought lines that the page has yet to show.
    if (lines(state.latest?.items ?? []) !== lines(items)) throw new Refusal(409, { code: "cart_changed" });
    return postOnce("/api/orders", { cartRevision: state.latest?.revision, expectedTotalCents });
  });
