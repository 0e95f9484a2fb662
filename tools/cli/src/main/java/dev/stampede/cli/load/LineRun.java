package dev.stampede.cli.load;

import static java.util.stream.Collectors.toSet;

import dev.stampede.cli.checker.Checker;
import dev.stampede.cli.checker.DrawCheck;
import dev.stampede.cli.crowd.CrowdCounts;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.History;
import dev.stampede.cli.report.LineReport;
import dev.stampede.cli.report.OwnCheck;
import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.RecordsReader;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Sends one crowd, bots first, to a race and then to a line, and checks both.
 *
 * @param bots how many of the buyers are bots: the first ones
 * @param startsInSeconds from the making of the line's sale to its start, or null to go by the race
 */
record LineRun(Plan plan, int bots, @Nullable Integer startsInSeconds) {
    // A join writes to Redis, while most of a race is sold-out answers from memory. So the race's time is doubled,
    // for the bots' repeats, and the joins get time of their own, at half the least rate of a warm shop.
    private static final int RACE_TIMES = 2;
    private static final int JOINS_PER_SECOND = 1500;
    private static final int SPARE_SECONDS = 5;

    LineRun {
        if (startsInSeconds != null) {
            Failure.unlessBetween("--starts-in", startsInSeconds, 1, Plan.MAX_SCHEDULE.toSeconds());
        }
    }

    LineReport run(Shop shop, List<Buyer> buyers, Terminal terminal) {
        var load = new LoadRun(shop, plan, buyers, terminal);
        var history = new History(shop.clockAhead());
        var reader = new RecordsReader(shop, history, terminal, null, true);
        var sales = new Sales(shop);
        String productId = shop.offSaleProduct(LoadRun.PRODUCT);

        SaleTerms race = sales.open(productId, plan.stock(), plan.size().stockMode(), 1);
        terminal.note("The race: sending %,d buyers to sale %s at %s".formatted(buyers.size(), race.id(), shop.url()));
        CrowdCounts raced =
                load.send(Action.BUY, List.of(race.id()), bots, history, null).tally();
        reader.awaitRest(sales.all());

        Duration startsIn = startsIn(raced.untilLastAnswer());
        SaleTerms line = sales.openLines(
                        List.of(productId), plan.stock(), plan.size().stockMode(), startsIn)
                .getFirst();
        terminal.note(
                "The line: sending them to sale %s, which starts in %d s".formatted(line.id(), startsIn.toSeconds()));
        CrowdCounts joined =
                load.send(Action.JOIN, List.of(line.id()), bots, history, null).tally();
        terminal.note("Waiting for the start and the orders");
        awaitSeed(shop, line, terminal);
        ShopRecords records = reader.read(sales.all());
        sales.closeAll();

        Set<String> botIds = buyers.stream().limit(bots).map(Buyer::id).collect(toSet());
        var raceReport = LineReport.Round.of(records.sales().getFirst(), raced, botIds);
        ShopRecords.SaleRecord lineRecord = records.sales().getLast();
        var lineReport = LineReport.Line.of(lineRecord, LineReport.Round.of(lineRecord, joined, botIds), startsIn);
        var check = OwnCheck.of(Checker.check(history, records), history);
        DrawCheck draw = lineReport.draw();
        boolean ok = check.ok() && records.audits().stream().allMatch(Audit::ok) && draw != null && draw.ok();
        var botShare = new LineReport.Portion(bots, buyers.size());
        return new LineReport(ok, plan, botShare, raceReport, lineReport, records.audits(), check);
    }

    /** A sale's start is fixed when it is made, so the time that the joins will take has to be guessed. */
    Duration startsIn(Duration raceTook) {
        long joins = plan.size().buyers() / JOINS_PER_SECOND;
        long enough = Math.min(
                raceTook.multipliedBy(RACE_TIMES).toSeconds() + joins + SPARE_SECONDS, Plan.MAX_SCHEDULE.toSeconds());
        return Duration.ofSeconds(startsInSeconds == null ? enough : startsInSeconds);
    }

    /** Until its start a line is at rest, so the reader would not wait for it. */
    private static void awaitSeed(Shop shop, SaleTerms line, Terminal terminal) {
        var _ = Waiting.eventually(Plan.SALE_LENGTH, () -> {
            // The time is read first, so that an outage between the two calls does not pass for a missing seed.
            Duration sinceStart = Duration.between(Instant.ofEpochMilli(line.startsAt()), shop.time());
            terminal.progress(() -> Math.max(0, -sinceStart.toSeconds()) + " s to the start");
            return shop.sale(line.id()).seed() != null || sinceStart.compareTo(RecordsReader.STALL_LIMIT) > 0;
        });
    }
}
