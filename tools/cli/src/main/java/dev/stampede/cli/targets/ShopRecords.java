package dev.stampede.cli.targets;

import dev.stampede.cli.history.Exchange;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the shop and the payment sandbox have stored, once a run has come to rest.
 *
 * @param orders by id, those from carts too
 * @param transactions the sandbox's, by order
 * @param readAt epoch milliseconds by the shop's clock
 */
public record ShopRecords(
        List<SaleRecord> sales, Map<String, Order> orders, Map<String, Transaction> transactions, long readAt) {

    /**
     * One sale.
     *
     * @param total the stock of its terms, or more if the admin was allowed to add units and did
     * @param line null if it has none
     */
    public record SaleRecord(
            SaleTerms terms,
            long total,
            Audit audit,
            List<Order> orders,
            @Nullable Line line) {
        public String id() {
            return terms.id();
        }

        /** How many more units are on sale or in orders than it has. Below 0, units are lost. */
        public long surplus() {
            return audit.available()
                    + orders.stream().mapToLong(Order::unitsHeld).sum()
                    - total;
        }
    }

    /** A sale's seed, and whom its line has served. The draw is empty until the start. */
    public record Line(Sale sale, Draw draw) {}

    public List<Audit> audits() {
        return sales.stream().map(SaleRecord::audit).toList();
    }

    public List<Line> lines() {
        return sales.stream().map(SaleRecord::line).filter(Objects::nonNull).toList();
    }

    /** Whether a request has taken or returned units of that sale, or of the inventory for "". */
    public Predicate<Exchange> movedUnitsOf(String saleId) {
        return exchange -> {
            Order order = orders.get(exchange.request().id());
            boolean isOfSale = saleId.equals(order == null ? exchange.saleId() : order.saleId());
            return isOfSale
                    && exchange.succeeded()
                    && exchange.request().action().movesUnits();
        };
    }

    public Transaction moneyOf(String orderId) {
        return transactions.getOrDefault(orderId, Transaction.NONE);
    }

    public long count(String orderStatus) {
        return orders.values().stream().filter(order -> order.is(orderStatus)).count();
    }
}
