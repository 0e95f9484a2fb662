package dev.stampede.cli.checker;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.Transaction;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Money matches: the provider keeps the exact total of each paid order, and has given back all the rest. */
public record MoneyCheck(History history, ShopRecords records, List<Breach> breaches) {
    void run() {
        Set<String> scanned = history.confirmed(Action.SCAN);
        checkStoredOrders();
        Stream.concat(scanned.stream(), records.transactions().keySet().stream())
                .distinct()
                .filter(id -> !records.orders().containsKey(id))
                .filter(id -> scanned.contains(id) || records.moneyOf(id).keptCents() != 0)
                .forEach(id -> add(id, "was paid for, but is gone"));
    }

    /** Enough after a restore, which forgets the orders that were made since its backup. One breach for an order at most. */
    public void checkStoredOrders() {
        Set<String> scanned = history.confirmed(Action.SCAN);
        for (Order order : records.orders().values()) {
            String id = order.id();
            Transaction money = records.moneyOf(id);
            if (scanned.contains(id) && !order.is("paid") && !order.isRefunded()) {
                add(id, "was paid for, but is " + order.status());
            } else if (order.is("paid") && !history.wasSent(Action.GET_CODE, id)) {
                add(id, "was not paid for, but is paid");
            } else if (order.is("paid")
                    ? !money.equals(new Transaction(order.cents(), 0))
                    : scanned.contains(id) && money.paidCents() == 0) {
                add(id, "costs %d cents, but the sandbox has %s".formatted(order.cents(), money.describe()));
            } else if (!order.is("paid") && money.keptCents() != 0) {
                add(
                        id,
                        "is %s and should hold no money, but the sandbox has %s"
                                .formatted(order.status(), money.describe()));
            }
        }
    }

    private void add(String orderId, String what) {
        breaches.add(new Breach(Promise.MONEY_MATCHES, "order " + orderId + " " + what, orderId));
    }
}
