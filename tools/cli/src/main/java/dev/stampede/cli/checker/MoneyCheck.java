package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.MONEY_MATCHES;

import dev.stampede.cli.shop.Transaction;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import java.util.ArrayList;
import java.util.List;

/** Money matches: the provider keeps the exact total of each paid order, and has given back all the rest. */
record MoneyCheck(List<Exchange> history, ShopRecords records) {
    List<Breach> breaches() {
        var breaches = new ArrayList<Breach>();
        for (Order order : records.orders().values()) {
            Transaction money = moneyOf(order.id());
            if (money.keptCents() != (order.isPaid() ? order.cents() : 0)) {
                breaches.add(MONEY_MATCHES.brokenBy(
                        "order %s of %d cents is %s, and the provider has %s"
                                .formatted(order.id(), order.cents(), order.status(), money.describe()),
                        order.buyerId()));
            }
        }
        for (Exchange exchange : history) {
            String orderId = exchange.request().id();
            boolean paid = exchange.is(Action.SCAN) && exchange.answer().succeeded();
            if (paid && (moneyOf(orderId).paidCents() == 0 || !records.orders().containsKey(orderId))) {
                breaches.add(MONEY_MATCHES.brokenBy(
                        "buyer %s paid for %s, but the order or the payment is gone"
                                .formatted(exchange.buyerId(), orderId),
                        exchange.buyerId()));
            }
        }
        return breaches;
    }

    private Transaction moneyOf(String orderId) {
        return records.transactions().getOrDefault(orderId, new Transaction(0, 0));
    }
}
