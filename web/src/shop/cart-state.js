/** @import { Cart } from "../lib/types.js" */
import { useLayoutEffect } from "preact/hooks";
import { useResource } from "../lib/hooks.js";
import { user } from "../lib/session.js";

const changes = new EventTarget();

/** Makes the header and the cart page read the cart again. */
export const cartChanged = () => changes.dispatchEvent(new Event("change"));

/** @returns {import("../lib/hooks.js").Resource<Cart>} */
export function useCart() {
  const cart = useResource(user.value && "/api/cart");
  useLayoutEffect(() => {
    changes.addEventListener("change", cart.reload);
    return () => changes.removeEventListener("change", cart.reload);
  }, []);
  return cart;
}
