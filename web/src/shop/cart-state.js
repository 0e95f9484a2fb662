/** @import { Cart } from "../lib/types.js" */
import { useLayoutEffect, useState } from "preact/hooks";
import { useResource } from "../lib/hooks.js";
import { user } from "../lib/session.js";

const changes = new EventTarget();

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let unfinished = 0;

/**
 * Changes take turns, so that a slow one cannot undo a later one. One that fails takes those behind it along, since
 * they counted on it. After the last, the header and the cart page read the cart again.
 * @param {() => Promise<unknown>} work
 */
export function changeCart(work) {
  queue = unfinished++ === 0 ? work() : queue.then(work);
  return queue.finally(() => --unfinished === 0 && changes.dispatchEvent(new Event("change")));
}

export const cartIsChanging = () => unfinished > 0;

/** @returns {import("../lib/hooks.js").Resource<Cart>} */
export function useCart() {
  // A page that opens while a change is under way would show a total that checkout then refuses.
  const [ready, setReady] = useState(!cartIsChanging());
  const cart = useResource(ready && user.value && "/api/cart");
  useLayoutEffect(() => {
    const read = () => {
      setReady(true);
      cart.reload();
    };
    changes.addEventListener("change", read);
    return () => changes.removeEventListener("change", read);
  }, []);
  return cart;
}
