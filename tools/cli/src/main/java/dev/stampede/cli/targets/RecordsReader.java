package dev.stampede.cli.targets;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.ShopRecords.SaleRecord;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Waits for sales to come to rest, and reads what is stored. It gives up on a sale that stalls, and leaves the verdict
 * to the checker.
 *
 * @param payWithin null if the orders stay unpaid; else it also waits until each is paid or has ended
 * @param othersMayRestock true in a shop that has an admin besides this tool
 */
public record RecordsReader(
        Shop shop,
        History history,
        Terminal terminal,
        @Nullable Duration payWithin,
        boolean othersMayRestock) {
    public static final Duration STALL_LIMIT = Duration.ofSeconds(90);

    public void awaitRest(List<SaleTerms> sales) {
        // After one sale has stalled, waiting for each of the others could take hours.
        var _ = sales.stream().allMatch(sale -> comesToRest(sale.id()));
    }

    public ShopRecords read(List<SaleTerms> sales) {
        awaitRest(sales);
        var records = new ArrayList<SaleRecord>();
        var orders = new HashMap<String, Order>();
        for (SaleTerms sale : sales) {
            records.add(recordOf(sale));
            records.getLast().orders().forEach(order -> orders.put(order.id(), order));
            terminal.progress("sales read", records.size(), sales.size());
        }
        if (history.any(it -> it.is(Action.CHECK_OUT))) {
            shop.orders("").stream().filter(order -> order.saleId().isEmpty()).forEach(it -> orders.put(it.id(), it));
        }
        return new ShopRecords(
                records, orders, transactionsOf(orders.values()), shop.time().toEpochMilli());
    }

    /** For money that may still move: reads until the records are as expected, or the time is up. */
    public ShopRecords readWhen(List<SaleTerms> sales, Duration timeout, Predicate<ShopRecords> areAsExpected) {
        var _ = Waiting.eventually(timeout, () -> areAsExpected.test(read(sales)));
        // Once more, because the last payment may have arrived between two of that reading's requests.
        return read(sales);
    }

    private SaleRecord recordOf(SaleTerms terms) {
        String id = terms.id();
        // The shop's own audit counts towards the verdict of load, so there it must ask the provider too.
        Audit audit = shop.audit(id, othersMayRestock && payWithin != null);
        Predicate<Exchange> isEdit = it -> it.is(Action.EDIT_SALE) && it.isIn(id);
        boolean wasEdited = history.any(isEdit.and(edit -> edit.request().quantity() == audit.total()));
        long total = othersMayRestock || wasEdited ? Math.max(terms.stock(), audit.total()) : terms.stock();
        return new SaleRecord(
                terms, total, audit, shop.orders("&saleId=" + id), terms.hasLine() ? shop.line(id) : null);
    }

    /** Where orders do not end, the sandbox can know only those that are paid, or whose buyer asked for a code. */
    private Map<String, Transaction> transactionsOf(Collection<Order> orders) {
        var ids = new HashSet<String>();
        orders.stream().filter(order -> payWithin != null || order.is("paid")).forEach(order -> ids.add(order.id()));
        history.where(it -> it.is(Action.GET_CODE))
                .forEach(it -> ids.add(it.request().id()));
        var transactions = new ConcurrentHashMap<String, Transaction>();
        ids.parallelStream().forEach(id -> {
            transactions.put(id, shop.transaction(id));
            terminal.progress("orders looked up in the sandbox", transactions.size(), ids.size());
        });
        return transactions;
    }

    /** Waits as long as the work that is left keeps shrinking. The shop's clock decides, as it does for expiry. */
    private boolean comesToRest(String saleId) {
        Duration patience = payWithin == null ? STALL_LIMIT : STALL_LIMIT.plus(payWithin);
        long leastLeft = Long.MAX_VALUE;
        Instant giveUpAt = Instant.MAX;
        while (true) {
            Audit audit = shop.audit(saleId, false);
            long left = audit.queued() + (payWithin == null ? 0 : audit.unpaid());
            if (left == 0 && payWithin != null) {
                // An order that awaits its refund holds no unit, so the audit does not count it.
                left = shop.orders("&saleId=" + saleId + "&status=refunding").size();
            }
            if (left == 0 && audit.atRest()) {
                return true;
            }
            Instant now = shop.time();
            if (left < leastLeft) {
                leastLeft = left;
                giveUpAt = now.plus(patience);
            } else if (now.isAfter(giveUpAt)) {
                return false;
            }
            terminal.progress("units of sale " + saleId + " at rest", audit.total() - left, audit.total());
            Waiting.pause(200);
        }
    }
}
