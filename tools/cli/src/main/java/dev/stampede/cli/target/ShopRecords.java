package dev.stampede.cli.soak.history;

import dev.stampede.cli.shop.Draw;
import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Transaction;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Redis, MySQL and the payment sandbox hold at the end of a soak.
 *
 * @param orders by id, straight from MySQL
 * @param transactions the sandbox's, by order, for all that are paid or that a buyer has tried to pay
 */
public record ShopRecords(
        List<SaleRecord> sales,
        Inventory inventory,
        Map<String, Order> orders,
        Map<String, Transaction> transactions,
        Logs logs) {

    /**
     * One sale.
     *
     * @param available the units that Redis still has on sale
     * @param waitingTickets the ids of the tickets that are still in line
     */
    public record SaleRecord(
            Sale sale, int stock, int limitPerBuyer, long available, Set<String> waitingTickets, Draw draw) {
        public String id() {
            return sale.id();
        }

        public long startsAt() {
            return sale.startsAt().toEpochMilli();
        }
    }

    /**
     * What the logs tell.
     *
     * @param outOfMemory the processes that ran out of memory
     * @param internalErrors the cause of each 500 that a service gave, also if its caller had stopped waiting
     */
    public record Logs(List<String> outOfMemory, List<String> internalErrors) {}

    /** The ordinary stock of the product that goes into carts. */
    public record Inventory(int stock, long available) {}

    /**
     * One row of the table. Its times are epoch milliseconds.
     *
     * @param saleId empty for an order from a cart
     * @param key the idempotency key of its purchase
     */
    public record Order(
            String id,
            String saleId,
            String buyerId,
            String key,
            String status,
            int units,
            long cents,
            List<String> serials,
            long createdAt,
            long payBy) {
        public boolean isPaid() {
            return status.equals("PAID");
        }

        public boolean isLive() {
            return isPaid() || status.equals("UNPAID");
        }
    }

    public List<Order> ordersOf(String saleId) {
        return orders.values().stream()
                .filter(order -> order.saleId().equals(saleId))
                .toList();
    }

    public long liveUnitsOf(String saleId) {
        return ordersOf(saleId).stream()
                .filter(Order::isLive)
                .mapToLong(Order::units)
                .sum();
    }
}
