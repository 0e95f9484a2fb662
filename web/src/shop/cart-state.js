/** @import { Cart } from "../lib/types.js" */
import { useLayoutEffect } from "preact/hooks";
import { useResource } from "../lib/hooks.js";
import { user } from "../lib/session.js";

const changes = new EventTarget();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let unfinished = 0;

/**
 * Changes take turns, so that a slow one cannot undo a later one. After the last, the header and the cart page read the cart again.
 * @param {() => Promise<unknown>} work
 */
export function changeCart(work) {
  unfinished++;
  const change = queue.then(work).finally(() => --unfinished === 0 && changes.dispatchEvent(new Event("change")));
  queue = Promise.allSettled([change]);
  return change;
}

export const cartIsChanging = () => unfinished > 0;

/** @returns {import("../lib/hooks.js").Resource<Cart>} */
export function useCart() {
  const cart = useResource(user.value && "/api/cart");
  useLayoutEffect(() => {
    changes.addEventListener("change", cart.reload);
    return () => changes.removeEventListener("change", cart.reload);
  }, []);
  return cart;
}
