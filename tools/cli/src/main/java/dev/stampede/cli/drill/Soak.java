package dev.stampede.cli.drill;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Checker;
import dev.stampede.cli.checker.DrawCheck;
import dev.stampede.cli.checker.LogCheck;
import dev.stampede.cli.checker.OverloadCheck;
import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.checker.ShelfCheck;
import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.crowd.SoakCrowd;
import dev.stampede.cli.crowd.SoakCrowd.CurrentSales;
import dev.stampede.cli.fault.FaultInjector;
import dev.stampede.cli.fault.FaultPlan;
import dev.stampede.cli.fault.Hosts;
import dev.stampede.cli.fault.SeededFaults;
import dev.stampede.cli.history.CalmSpell;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.SoakReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;

/** {@code drill soak}: minutes of overlapping faults with a calm spell after each, and then a check of every promise. */
final class Soak {
    static final String NAME = "soak";
    static final String DESCRIPTION = "1,000 buyers under many faults at once, for minutes; not part of all";

    /** Short, so that orders expire during the faults, and race with their payments. */
    static final Duration PAY_WITHIN = Duration.ofSeconds(20);

    /** Longer than any soak, so that whoever is not served is still in line at the end. */
    private static final Duration SALE_LENGTH = Duration.ofHours(12);

    private static final int STOCK_OF_A_SIZE = 20;

    /** With the imports it is a little less than the carts take, so the inventory runs out towards the end. */
    private static final int INVENTORY_PER_MINUTE = 40;

    /** A stall of the machine can break a time limit too, so only the last of these tries counts. */
    private static final int CALM_TRIES = 3;

    /** Buyers whom the faults have held up all come back at once. A calm spell waits this long for that rush to end. */
    private static final Duration LONGEST_CATCHING_UP = Duration.ofSeconds(20);

    /** The shop looks for late money at least every 45 s, and a refund may then wait a minute for its next try. */
    private static final Duration LONGEST_SETTLING = Duration.ofMinutes(3);

    private final Drill.Run run;
    private final History history;
    private final int minutes;
    private final Sales sales;
    private final String cartProductId;
    private final List<String> sizeIds;
    private final List<CalmSpell> calmSpells = new ArrayList<>();
    private int calmRetries;

    Soak(Drill.Run run, int minutes) {
        this.run = run;
        this.history = run.history();
        this.minutes = minutes;
        Shop shop = run.shop();
        sales = new Sales(shop, SALE_LENGTH, PAY_WITHIN);
        cartProductId = shop.createProduct("Soak", Map.of("sku", Client.IMPORTED_SKU, "stock", firstInventory()));
        String firstSize = shop.createProduct("Soak shoe", Map.of("option", "S"));
        sizeIds = List.of(firstSize, shop.createProduct("Soak shoe", Map.of("option", "L", "variantOf", firstSize)));
    }

    SoakReport run(int buyerCount) {
        List<Buyer> buyers = run.shop().createBuyers(buyerCount + SoakCrowd.SPECIAL_BUYERS);
        String futureSaleId = sales.openLines(sizeIds.subList(0, 1), 1, "counter", SALE_LENGTH)
                .getFirst()
                .id();
        try (ScriptedCrowd crowd = run.crowd(2 * buyers.size(), Retry.BACKING_OFF)) {
            CurrentSales first = openSalesForAMinute();
            var people = new SoakCrowd(crowd, run.shop(), buyers, first, run.seed());
            people.start(futureSaleId);
            // The shop's first requests load its classes, and are too slow for a fault to show anything.
            var _ = Waiting.eventually(
                    LONGEST_CATCHING_UP, () -> history.exchanges().size() > 150);
            runMinutes(people, run.injector(first.largeSaleId()));
            crowd.finish();
        }
        sales.closeAll();
        run.terminal().note("Waiting for the last orders to expire and the last refunds to finish");
        Predicate<ShopRecords> haveSettled = it -> it.count("unpaid") == 0 && Checker.moneyMatches(history, it);
        ShopRecords records = run.reader(PAY_WITHIN).readWhen(sales.all(), LONGEST_SETTLING, haveSettled);
        String topology = run.drill().layout().topology().label();
        var activity = SoakReport.Activity.of(history, records);
        return new SoakReport(NAME, run.seed(), topology, buyerCount, activity, calmRetries, check(records));
    }

    private void runMinutes(SoakCrowd people, FaultInjector injector) {
        var faults = new SeededFaults(run.drill().layout().topology(), new Random(run.seed()));
        for (int minute = 1; minute <= minutes; minute++) {
            people.moveTo(openSalesForAMinute());
            if (run.without() == Safeguard.AOF) {
                injector.switchOffAof(); // Each minute anew, because a Redis that starts again has its usual settings.
            }
            FaultPlan plan = Hosts.areSetUp() ? faults.nextMinuteOnHosts() : faults.nextMinute();
            injector.run(plan, () -> {}).forEach(why -> run.terminal().note("  A fault did not go as planned: " + why));
            calmSpells.add(calmSpell(people));
            String soFar = "%d faults and %,d requests so far"
                    .formatted(history.faults().size(), history.exchanges().size());
            run.terminal().note("Minute " + minute + " of " + minutes + ": " + soFar);
        }
    }

    /** The race and the line start in the middle of the minute's faults. */
    private CurrentSales openSalesForAMinute() {
        return new CurrentSales(
                sales.openLines(sizeIds, STOCK_OF_A_SIZE, "tokens", Duration.ofSeconds(15)),
                sales.openLines(sizeIds, STOCK_OF_A_SIZE, "counter", Duration.ofSeconds(25)),
                sales.open(sizeIds.getFirst(), 100_000, "counter", 3).id(),
                cartProductId);
    }

    private CalmSpell calmSpell(SoakCrowd people) {
        Predicate<Exchange> isRecentTrouble =
                it -> it.answeredAt() > history.now() - 3000 && (it.answer().putOff() || it.millis() > 1500);
        for (int tries = 1; ; tries++) {
            String oneUnitSaleId =
                    sales.open(sizeIds.getFirst(), 1, "counter", 1).id();
            var _ = Waiting.eventually(LONGEST_CATCHING_UP, () -> !history.any(isRecentTrouble));
            CalmSpell spell = people.probe(oneUnitSaleId);
            var check = new OverloadCheck(history, new ArrayList<>());
            check.checkCalmSpell(spell);
            if (check.breaches().isEmpty() || tries == CALM_TRIES) {
                return spell;
            }
            calmRetries++;
            run.terminal()
                    .note("  Trying the calm spell again: " + check.breaches().getFirst());
        }
    }

    private List<Breach> check(ShopRecords records) {
        List<Breach> breaches = Checker.check(history, records);
        var overload = new OverloadCheck(history, breaches);
        overload.checkBounds();
        calmSpells.forEach(overload::checkCalmSpell);
        var shelf = new ShelfCheck(history, records, breaches);
        shelf.checkInventory(firstInventory(), run.shop().inventory(cartProductId));
        shelf.checkShipments();
        for (ShopRecords.Line line : records.lines()) {
            DrawCheck.of(line)
                    .filter(draw -> !draw.ok())
                    .ifPresent(draw -> breaches.add(new Breach(Promise.LINE_IS_FAIR, draw.describe())));
        }
        breaches.addAll(LogCheck.breachesIn(run.throwaway().home().resolve("logs")));
        return breaches;
    }

    private int firstInventory() {
        return minutes * INVENTORY_PER_MINUTE;
    }
}
