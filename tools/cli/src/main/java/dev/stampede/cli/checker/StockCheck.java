package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.Promise.LIMITS_HOLD;
import static dev.stampede.cli.soak.check.Promise.NO_OVERSELL;
import static dev.stampede.cli.soak.check.Promise.NO_UNDERSELL;
import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.soak.check.TicketHistories.Holding;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.SaleRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.TreeMap;

/** No oversell, no undersell, and the limit per buyer: at the end, and at every moment before it. */
final class StockCheck {
    private final ShopRecords records;
    private final TicketHistories tickets;
    private final List<Breach> breaches = new ArrayList<>();

    StockCheck(ShopRecords records, TicketHistories tickets) {
        this.records = records;
        this.tickets = tickets;
    }

    List<Breach> breaches() {
        var inventory = records.inventory();
        checkSum("the inventory", inventory.stock(), inventory.available(), records.liveUnitsOf(""));
        for (SaleRecord sale : records.sales()) {
            checkSum("sale " + sale.id(), sale.stock(), sale.available(), records.liveUnitsOf(sale.id()));
            checkHoldings(
                    sale,
                    records.ordersOf(sale.id()).stream().map(tickets::holdingOf).toList());
        }
        return breaches;
    }

    private void checkSum(String what, int stock, long available, long live) {
        if (available + live != stock) {
            Promise promise = available + live > stock ? NO_OVERSELL : NO_UNDERSELL;
            breaches.add(promise.brokenBy("%s has a stock of %d, but %d units on sale and %d in live orders"
                    .formatted(what, stock, available, live)));
        }
    }

    private void checkHoldings(SaleRecord sale, List<Holding> holdings) {
        long most = mostUnitsAtOnce(holdings);
        if (most > sale.stock()) {
            breaches.add(NO_OVERSELL.brokenBy("buyers held %d units of sale %s at once, and its stock is %d"
                    .formatted(most, sale.id(), sale.stock())));
        }
        holdings.stream()
                .collect(groupingBy(holding -> holding.order().buyerId()))
                .forEach((buyerId, own) -> {
                    if (mostUnitsAtOnce(own) > sale.limitPerBuyer()) {
                        breaches.add(LIMITS_HOLD.brokenBy(
                                "buyer %s held %d units of sale %s at once, and its limit is %d"
                                        .formatted(buyerId, mostUnitsAtOnce(own), sale.id(), sale.limitPerBuyer()),
                                buyerId));
                    }
                });
        checkSerials(sale, holdings);
    }

    private void checkSerials(SaleRecord sale, List<Holding> holdings) {
        var bySerial = new HashMap<String, List<Holding>>();
        for (Holding holding : holdings) {
            for (String serial : holding.order().serials()) {
                List<Holding> others = bySerial.computeIfAbsent(serial, _ -> new ArrayList<>());
                others.stream()
                        .filter(other ->
                                Math.max(other.from(), holding.from()) < Math.min(other.until(), holding.until()))
                        .forEach(other -> breaches.add(NO_OVERSELL.brokenBy(
                                "orders %s and %s held serial %s of sale %s at once"
                                        .formatted(
                                                other.order().id(),
                                                holding.order().id(),
                                                serial,
                                                sale.id()),
                                other.order().buyerId(),
                                holding.order().buyerId())));
                others.add(holding);
            }
        }
    }

    private static long mostUnitsAtOnce(List<Holding> holdings) {
        var changeByTime = new TreeMap<Long, Integer>();
        for (Holding holding : holdings) {
            if (holding.from() < holding.until()) {
                changeByTime.merge(holding.from(), holding.order().units(), Integer::sum);
                changeByTime.merge(holding.until(), -holding.order().units(), Integer::sum);
            }
        }
        long held = 0;
        long most = 0;
        for (int change : changeByTime.values()) {
            held += change;
            most = Math.max(most, held);
        }
        return most;
    }
}
