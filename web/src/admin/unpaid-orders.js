/** @import { AccountSummary, Order, Page } from "../../api/types.js" */
import { insist, withQuery } from "../lib/api.js";
import { Refusal } from "../lib/http.js";
import { cancelOrder } from "../shop/payment.js";

/**
 * Cancels an account's unpaid orders, and returns how many. It is safe to repeat.
 * @param {AccountSummary} account
 */
export async function cancelUnpaidOrders(account) {
  let cancelled = 0;
  /** @type {Page<Order>["next"]} */
  let cursor;
  do {
    const query = { buyer: account.username, status: "unpaid", limit: "200", cursor };
    /** @type {Page<Order>} */
    const page = await insist("GET", withQuery("/api/admin/orders", query));
    for (const order of page.items.filter(({ buyerId }) => buyerId === account.id)) {
      try {
        await cancelOrder(`/api/admin/orders/${order.id}`);
        cancelled++;
      } catch (failure) {
        // An order whose money came first stays, and the list of orders marks its buyer as blocked.
        if (!(failure instanceof Refusal && failure.code === "already_paid")) throw failure;
      }
    }
    cursor = page.next;
  } while (cursor);
  return cancelled;
}
