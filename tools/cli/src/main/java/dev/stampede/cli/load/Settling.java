package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Order;
import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** Waits for a sale to come to rest. It gives up on one that stalls, and leaves the verdict to the checks. */
record Settling(Shop shop, Plan plan, Terminal terminal) {
    // An audit scans the sale's orders, so asking more often would slow what it waits for.
    private static final Duration POLL_INTERVAL = Duration.ofMillis(200);
    private static final Duration STALL_LIMIT = Duration.ofSeconds(90);

    /** The sale's last audit. */
    Audit await(String saleId) throws InterruptedException {
        PayPlan pay = plan.pay();
        if (pay == null) {
            return untilStored(saleId);
        }
        untilPaidOrExpired(saleId, pay);
        terminal.note("Auditing sale " + saleId + " against the payment provider");
        return shop.audit(saleId);
    }

    /** An admin may close a sale at any time. The refusals that follow are right, and leave nothing to judge. */
    void failIfClosedEarly(Tally tally, Collection<String> saleIds) {
        if (tally.count("ended") == 0) {
            return;
        }
        List<String> closed = saleIds.stream().filter(shop::hasEnded).toList();
        if (!closed.isEmpty()) {
            saleIds.forEach(shop::closeSale);
            throw new Failure("sale " + closed.getFirst() + " was closed during the run, so there is no verdict");
        }
    }

    static List<String> problemsWith(Audit last) {
        return last.settled()
                ? List.of()
                : List.of("sale %s did not settle: %d units are queued".formatted(last.saleId(), last.queued()));
    }

    /** The sale once it shows its seed. Until its start a line is at rest, so an audit would not wait for it. */
    Sale awaitSeed(Sale created, Duration startsIn) throws InterruptedException {
        while (true) {
            // The time is read first, so that an outage between the two calls does not pass for a missing seed.
            Duration sinceStart = Duration.between(created.startsAt(), shop.time());
            Sale sale = shop.sale(created.id());
            if (sale.seed() != null || sinceStart.compareTo(STALL_LIMIT) > 0) {
                return sale;
            }
            terminal.progress(
                    "seconds to the start gone", startsIn.plus(sinceStart).toSeconds(), startsIn.toSeconds());
            Thread.sleep(POLL_INTERVAL);
        }
    }

    /** Waits as long as the queue keeps shrinking. */
    private Audit untilStored(String saleId) throws InterruptedException {
        Audit audit = shop.auditWithoutProvider(saleId);
        Instant movedAt = Instant.now();
        while (!audit.settled() && Instant.now().isBefore(movedAt.plus(STALL_LIMIT))) {
            terminal.progress("orders stored", audit.unpaid() + audit.paid(), audit.total() - audit.available());
            Thread.sleep(POLL_INTERVAL);
            long queuedBefore = audit.queued();
            audit = shop.auditWithoutProvider(saleId);
            if (audit.queued() < queuedBefore) {
                movedAt = Instant.now();
            }
        }
        return audit;
    }

    private void untilPaidOrExpired(String saleId, PayPlan pay) throws InterruptedException {
        // Nothing need move for as long as an order may stay unpaid, which the shop's clock decides.
        Duration patience = STALL_LIMIT.plusSeconds(pay.withinSeconds());
        long fewestOpen = Long.MAX_VALUE;
        Instant giveUpAt = Instant.MAX;
        while (true) {
            Audit audit = shop.auditWithoutProvider(saleId);
            long open = audit.queued() + audit.unpaid();
            if (open == 0) {
                // An order that awaits its refund holds no unit, so the audit does not count it.
                open = shop.orders(saleId, Order.REFUNDING).size();
            }
            Instant now = shop.time();
            if (open < fewestOpen) {
                fewestOpen = open;
                giveUpAt = now.plus(patience);
            }
            if ((open == 0 && audit.atRest()) || now.isAfter(giveUpAt)) {
                return;
            }
            terminal.progress("units paid for or on sale", audit.paid() + audit.available(), audit.total());
            Thread.sleep(POLL_INTERVAL);
        }
    }
}
