package dev.stampede.cli.drill;

import dev.stampede.cli.throwaway.ThrowawayShop;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What Redis, MySQL and the payment sandbox have recorded, once the shop has settled.
 *
 * @param orders by id, straight from MySQL
 * @param keptCents what the payment sandbox has and has not refunded, by order
 */
record ShopRecords(List<Sale> sales, Map<String, Order> orders, Map<String, Long> keptCents) {
    /** {@code available} is the stock that Redis still has on sale. */
    record Sale(String id, int stock, int limitPerBuyer, long available) {}

    record Order(String saleId, String buyerId, String status, int units, long cents) {
        boolean isPaid() {
            return status.equals("PAID");
        }

        boolean isLive() {
            return isPaid() || status.equals("UNPAID");
        }
    }

    static Map<String, Order> ordersOf(ThrowawayShop throwaway, List<String> saleIds) {
        String query =
                "SELECT id, sale_id, buyer_id, status, quantity, total_cents FROM stampede_order.orders WHERE sale_id IN ("
                        + String.join(",", saleIds) + ")";
        return throwaway.sql(query).stream()
                .collect(Collectors.toMap(
                        List::getFirst,
                        row -> new Order(
                                row.get(1),
                                row.get(2),
                                row.get(3),
                                Integer.parseInt(row.get(4)),
                                Long.parseLong(row.get(5)))));
    }
}
