package dev.stampede.cli.soak;

import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.soak.buyer.Buyers;
import dev.stampede.cli.soak.buyer.CurrentSales;
import dev.stampede.cli.soak.check.Breach;
import dev.stampede.cli.soak.check.Checker;
import dev.stampede.cli.soak.fault.Faults;
import dev.stampede.cli.soak.history.CalmSpell;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.Safeguard;
import dev.stampede.cli.throwaway.ThrowawayShop;
import dev.stampede.cli.throwaway.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** One soak on a running shop: minutes of faults with a calm spell after each, and then the check. */
final class SoakRun {
    /** A stall of the machine can break a time limit too, so only the last of these tries counts. */
    private static final int CALM_TRIES = 3;

    private static final int WARM_UP_REQUESTS = 150;

    /** Buyers whom the faults have held up all come back at once. A calm spell waits this long for that rush to end. */
    private static final Duration LONGEST_CATCHING_UP = Duration.ofSeconds(20);

    /** The shop looks for late money at least every 45 s, and a refund may then wait a minute for its next try. */
    private static final Duration LONGEST_SETTLING = Duration.ofMinutes(3);

    private final SoakPlan plan;
    private final ThrowawayShop throwaway;
    private final Shop shop;
    private final Faults faults;
    private final Terminal terminal;
    private final SoakSales sales;
    private final List<CalmSpell> calmSpells = new ArrayList<>();
    private int calmRetries;

    SoakRun(SoakPlan plan, ThrowawayShop throwaway, Shop shop, SoakSales sales, Faults faults, Terminal terminal) {
        this.plan = plan;
        this.throwaway = throwaway;
        this.shop = shop;
        this.faults = faults;
        this.terminal = terminal;
        this.sales = sales;
    }

    SoakResult run(Buyers buyers) throws IOException, InterruptedException {
        // The shop's first requests load its classes, and are too slow for a fault to show anything.
        var _ = Waiting.eventually(LONGEST_CATCHING_UP, () -> buyers.history().size() > WARM_UP_REQUESTS);
        for (int minute = 1; minute <= plan.minutes(); minute++) {
            CurrentSales current = sales.openForAMinute();
            buyers.moveTo(current);
            if (plan.without() == Safeguard.AOF) {
                // Each minute anew, because a Redis that starts again has its usual settings.
                throwaway.run("redis-cli", "config", "set", "appendonly", "no");
            }
            faults.runMinute(shop.adminToken());
            calmSpells.add(calmSpell(buyers, current));
            terminal.note("Minute %d of %d: %d faults and %,d requests so far"
                    .formatted(
                            minute,
                            plan.minutes(),
                            faults.injected().size(),
                            buyers.history().size()));
        }
        buyers.finish();
        sales.all().forEach(terms -> shop.closeSale(terms.saleId()));
        terminal.note("Waiting for the last orders to expire and the last refunds to finish");
        List<Exchange> history = buyers.history();
        ShopRecords records = settledRecords(history);
        List<Breach> breaches = Checker.check(history, records, calmSpells);
        return SoakResult.of(plan, faults.injected(), history, records, calmRetries, breaches);
    }

    private CalmSpell calmSpell(Buyers buyers, CurrentSales current) throws InterruptedException {
        for (int tries = 1; ; tries++) {
            String oneUnitSaleId = sales.openWithOneUnit();
            var _ = Waiting.eventually(LONGEST_CATCHING_UP, buyers::areServedSteadily);
            CalmSpell spell = buyers.probe(oneUnitSaleId, current.largeSaleId());
            List<Breach> breaches = Checker.checkCalmSpell(buyers.history(), spell);
            if (breaches.isEmpty() || tries == CALM_TRIES) {
                return spell;
            }
            calmRetries++;
            terminal.note(
                    "  Trying the calm spell again: " + breaches.getFirst().what());
        }
    }

    /** If the shop never settles, the checks fail on the records as they are. */
    private ShopRecords settledRecords(List<Exchange> history) throws IOException, InterruptedException {
        var reader = new RecordsReader(throwaway, shop, sales);
        Instant giveUpAt = Instant.now().plus(LONGEST_SETTLING);
        while (Instant.now().isBefore(giveUpAt)) {
            if (reader.isAtRest()) {
                ShopRecords records = reader.read(history);
                if (Checker.checkMoney(history, records).isEmpty()) {
                    return records;
                }
            }
            Thread.sleep(Duration.ofSeconds(2));
        }
        return reader.read(history);
    }
}
