/** @import { Cart, CartItem, Product } from "../../api/types.js" */
import { call } from "../lib/api.js";
import { newKey, Refusal } from "../lib/http.js";

// A visitor's cart is in the browser. It has the limits of the shop's carts.

export const MAX_UNITS = 999;
const MAX_LINES = 100;

/**
 * `key` is the idempotency key with which the line joins an account's cart. `owner` is that account, once it is known.
 * @typedef {Pick<CartItem, "productId" | "name" | "quantity" | "addedPriceCents"> & { key: string, owner?: string }} Line
 */

/** @returns {Line[]} */
const stored = () => JSON.parse(localStorage.getItem("cart") ?? "[]");

/** @param {Line[]} lines */
const store = (lines) => localStorage.setItem("cart", JSON.stringify(lines));

const visitorsLines = () => stored().filter((line) => !line.owner);

/** @param {string} productId */
export const visitorsQuantity = (productId) =>
  visitorsLines().find((line) => line.productId === productId)?.quantity ?? 0;

/**
 * @param {Pick<CartItem, "productId" | "name" | "addedPriceCents">} item
 * @param {number} quantity 0 removes the line
 */
export function setVisitorsLine({ productId, name, addedPriceCents }, quantity) {
  if (quantity > MAX_UNITS) throw new Refusal(409, { code: "too_many_units" });
  const others = stored().filter((line) => line.owner || line.productId !== productId);
  if (others.filter((line) => !line.owner).length >= MAX_LINES) throw new Refusal(409, { code: "cart_full" });
  store(quantity ? [...others, { productId, name, quantity, addedPriceCents, key: newKey() }] : others);
}

/** @returns {Promise<Cart>} at today's prices. It has no revision, because a visitor cannot check out. */
export async function visitorsCart() {
  const lines = visitorsLines().sort((a, b) => Number(a.productId) - Number(b.productId));
  const ids = lines.map((line) => line.productId).join();
  /** @type {Product[]} */
  const products = ids ? (await call("GET", `/api/products?ids=${ids}`)).items : [];
  const items = lines.map((line) => {
    const product = products.find(({ id }) => id === line.productId);
    const { priceCents = 0, onSale = false, variantRequired = false } = product ?? {};
    return { ...line, unitPriceCents: priceCents, onSale: onSale && !variantRequired, variantRequired };
  });
  return { items, totalCents: totalOf(items), revision: "" };
}

/** @param {CartItem[]} items */
export const totalOf = (items) =>
  items.reduce((sum, item) => sum + (item.onSale ? item.unitPriceCents * item.quantity : 0), 0);

/**
 * Gives the visitor's lines to an account, and returns those that have yet to join its cart.
 * @param {string} owner
 */
export function assignLines(owner) {
  if (visitorsLines().length > 0) store(stored().map((line) => ({ owner, ...line })));
  return stored().filter((line) => line.owner === owner);
}

/** @param {Line} joined */
export const forgetLine = (joined) => store(stored().filter((line) => line.key !== joined.key));
