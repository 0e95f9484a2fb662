package dev.stampede.cli.checker;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.ShopRecords.SaleRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.PriorityQueue;

/** No oversell, no undersell, and the limit per buyer: at the end, and at every moment before it. */
public record StockCheck(History history, ShopRecords records, List<Breach> breaches) {
    /** The most units that some orders held at once, and the ids of the last few that took theirs. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes it.
    private record Peak(long units, String... lastIds) {}

    public void run() {
        records.sales().stream()
                .collect(groupingBy(sale -> sale.terms().limitGroup()))
                .values()
                .forEach(this::check);
    }

    private void check(List<SaleRecord> siblings) {
        var all = new ArrayList<Holding>();
        for (SaleRecord sale : siblings) {
            List<Holding> holdings = sale.orders().stream()
                    .map(order -> Holding.of(order, history))
                    .toList();
            checkSum(sale);
            checkStock(sale, holdings);
            checkSerials(sale, holdings);
            all.addAll(holdings);
        }
        var byBuyer = all.stream().collect(groupingBy(holding -> holding.order().buyerId()));
        byBuyer.forEach(
                (buyerId, own) -> checkLimit(buyerId, siblings.getFirst().terms(), own));
    }

    private void checkSum(SaleRecord sale) {
        Audit audit = sale.audit();
        if (!audit.settled()) {
            String what = "sale %s did not settle: %d units are queued".formatted(sale.id(), audit.queued());
            breaches.add(new Breach(Promise.NO_UNDERSELL, what));
        }
        long paid = sale.orders().stream()
                .filter(order -> order.is("paid"))
                .mapToLong(Order::units)
                .sum();
        long surplus = sale.surplus();
        if (surplus != 0 || audit.paid() != paid) {
            String what = "sale %s: the audit has %d paid and %d available, but the orders make that %d and %d"
                    .formatted(sale.id(), audit.paid(), audit.available(), paid, audit.available() - surplus);
            // No single request is at fault here, so the proof is those that moved the sale's units.
            Promise promise = surplus > 0 ? Promise.NO_OVERSELL : Promise.NO_UNDERSELL;
            breaches.add(new Breach(promise, what, records.movedUnitsOf(sale.id())));
        }
    }

    private void checkStock(SaleRecord sale, List<Holding> holdings) {
        Peak peak = peakOf(holdings);
        if (peak.units() > sale.total()) {
            int stock = sale.terms().stock();
            String expected = stock == sale.total() ? Integer.toString(stock) : stock + " to " + sale.total();
            String what = "sale %s is oversold: expected %s orders, found %d at once, with one for each unit"
                    .formatted(sale.id(), expected, peak.units());
            breaches.add(new Breach(Promise.NO_OVERSELL, what, peak.lastIds()));
        }
    }

    private void checkLimit(String buyerId, SaleTerms sale, List<Holding> holdings) {
        Peak peak = peakOf(holdings);
        if (peak.units() > sale.limitPerBuyer()) {
            String what = "buyer %s held %d units at once under the limit of sale %s, which is %d"
                    .formatted(buyerId, peak.units(), sale.id(), sale.limitPerBuyer());
            breaches.add(new Breach(Promise.LIMITS_HOLD, what, peak.lastIds()));
        }
    }

    private void checkSerials(SaleRecord sale, List<Holding> holdings) {
        var longestBySerial = new HashMap<String, Holding>();
        for (Holding holding : byStart(holdings)) {
            for (String serial : holding.order().serials()) {
                Holding other = longestBySerial.get(serial);
                if (other != null && other.covers(holding.from())) {
                    String[] ids = {other.order().id(), holding.order().id()};
                    String what = "orders %s and %s held serial %s of sale %s at once"
                            .formatted(ids[0], ids[1], serial, sale.id());
                    breaches.add(new Breach(Promise.NO_OVERSELL, what, ids));
                }
                longestBySerial.put(serial, other != null && other.until() > holding.until() ? other : holding);
            }
        }
    }

    private static Peak peakOf(List<Holding> holdings) {
        List<Holding> started = byStart(holdings);
        var current = new PriorityQueue<>(comparingLong(Holding::until));
        long held = 0;
        long most = 0;
        int startedAtPeak = 0;
        for (int i = 0; i < started.size(); i++) {
            current.add(started.get(i));
            held += started.get(i).order().units();
            while (!current.element().covers(started.get(i).from())) {
                held -= current.remove().order().units();
            }
            if (held > most) {
                most = held;
                startedAtPeak = i + 1;
            }
        }
        List<Holding> last = started.subList(Math.max(0, startedAtPeak - 3), startedAtPeak);
        return new Peak(most, last.stream().map(holding -> holding.order().id()).toArray(String[]::new));
    }

    private static List<Holding> byStart(List<Holding> holdings) {
        return holdings.stream()
                .filter(it -> it.from() < it.until())
                .sorted(comparingLong(Holding::from))
                .toList();
    }
}
