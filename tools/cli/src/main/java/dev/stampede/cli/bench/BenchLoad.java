package dev.stampede.cli.bench;

import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.CrowdCounts;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.PurchaseRequests;
import dev.stampede.cli.crowd.Schedule;
import dev.stampede.cli.crowd.SteadyPlan;
import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.History;
import dev.stampede.cli.load.LoadRun;
import dev.stampede.cli.load.VisitorsRun;
import dev.stampede.cli.report.LoadReport;
import dev.stampede.cli.report.VisitorsReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The benchmark's kinds of run. On the shop, each is a run of {@code load}, and fails if its check does. */
record BenchLoad(ThrowawayShop throwaway, Shop shop, List<Buyer> buyers, Terminal terminal) {
    static final int CONNECTIONS = 64;

    /** The code of every 503. */
    static final String REFUSED = "unavailable";

    /** What the README's command sends. */
    LoadReport flashSale() {
        return run(Plan.once(size("counter", CONNECTIONS), 1000, null), buyers);
    }

    LoadReport closedLoop(int seconds, String stockMode, int connections) {
        return run(steady(size(stockMode, connections), seconds, null, null), buyers);
    }

    LoadReport openLoop(int seconds, double rate, int connections) {
        return run(steady(size("counter", connections), seconds, null, (int) Math.round(rate)), buyers);
    }

    LoadReport soldOut(int seconds) {
        return run(steady(size("counter", CONNECTIONS), seconds, 10, null), buyers);
    }

    /** {@code stock} is null for ample stock. */
    LoadReport withNewTokens(NewTokens tokens, int seconds, @Nullable Integer stock) {
        LoadReport report = run(steady(size("counter", CONNECTIONS), seconds, stock, null), tokens);
        tokens.skip(report.generator().requests());
        return report;
    }

    /** One in twenty wins. There are fewer than wanted if the buyers or the limit of open files do not suffice. */
    VisitorsReport visitors(int wanted) {
        int count = Math.min(Math.min(wanted, buyers.size()), VisitorsRun.mostHere());
        VisitorsReport report = new VisitorsRun(
                        count, Math.ceilDiv(count, 20), "counter", VisitorsRun.usualArrival(count), VisitorsRun.RUSH)
                .run(shop, buyers.subList(0, count), terminal);
        Failure.when(!report.ok(), "the visitors had a wrong order or payment:\n" + report.describe());
        return report;
    }

    /** Answers a second from a server that is not the shop. Each must have this outcome. */
    double reference(int port, int seconds, String outcome) {
        var requests = new PurchaseRequests(URI.create("http://127.0.0.1:" + port), buyers, List.of("1"), Action.BUY);
        var schedule = Schedule.closedLoop(Duration.ofSeconds(seconds), Long.MAX_VALUE);
        var behaviour = new Crowd.Behaviour(requests, schedule, CONNECTIONS, false, 0);
        CrowdCounts tally = Crowd.send(behaviour, new History(Duration.ZERO), terminal, null)
                .tally();
        Failure.when(
                tally.count(outcome) != tally.finished(), "expected only " + outcome + ", but got " + tally.outcomes());
        return tally.finished() * 1e9 / tally.untilLastAnswer().toNanos();
    }

    private LoadReport run(Plan plan, List<Buyer> crowd) {
        LoadReport report = new LoadRun(shop, plan, crowd, terminal).run(_ -> {});
        // With many connections the shop is overloaded on purpose, and may refuse.
        Set<String> expected = plan.size().connections() > CONNECTIONS
                ? Set.of(Purchase.ACCEPTED, REFUSED)
                : Set.of(Purchase.ACCEPTED, Purchase.SOLD_OUT);
        if (!report.ok() || !expected.containsAll(report.outcomes().keySet())) {
            throw new Failure("a run had a wrong answer or a wrong order:\n" + report.describe());
        }
        // Redis keeps an ended sale for an hour, and all the sales of a benchmark together would not fit in it.
        String dropEnded = "for _, key in ipairs(redis.call('KEYS', 'sale:*')) do "
                + "if redis.call('TTL', key) > 0 then redis.pcall('UNLINK', key) end end";
        throwaway.run("redis-cli", "eval", dropEnded, "0");
        return report;
    }

    private Plan.Size size(String stockMode, int connections) {
        return new Plan.Size(buyers.size(), 1, stockMode, connections, false);
    }

    private static Plan steady(Plan.Size size, int seconds, @Nullable Integer stock, @Nullable Integer rate) {
        return Plan.steady(size, stock, rate, SteadyPlan.of(Duration.ofSeconds(seconds), rate));
    }
}
