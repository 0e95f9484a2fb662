package dev.stampede.cli.bench;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.crowd.PurchaseRequests;
import dev.stampede.cli.crowd.Schedule;
import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.load.LoadRun;
import dev.stampede.cli.load.Plan;
import dev.stampede.cli.load.Report;
import dev.stampede.cli.load.SteadyPlan;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.ThrowawayShop;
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
    Report flashSale() throws InterruptedException {
        return run(Plan.once(size("counter", CONNECTIONS), 1000, null), buyers);
    }

    Report closedLoop(int seconds, String stockMode, int connections) throws InterruptedException {
        return run(steady(size(stockMode, connections), seconds, null, null), buyers);
    }

    Report openLoop(int seconds, double rate, int connections) throws InterruptedException {
        return run(steady(size("counter", connections), seconds, null, (int) Math.round(rate)), buyers);
    }

    Report soldOut(int seconds) throws InterruptedException {
        return run(steady(size("counter", CONNECTIONS), seconds, 10, null), buyers);
    }

    /** {@code stock} is null for ample stock. */
    Report withNewTokens(NewTokens tokens, int seconds, @Nullable Integer stock) throws InterruptedException {
        Report report = run(steady(size("counter", CONNECTIONS), seconds, stock, null), tokens);
        tokens.skip(report.generator().requests());
        return report;
    }

    /** Answers a second from a server that is not the shop. Each must have this outcome. */
    double reference(int port, int seconds, String outcome) {
        Tally tally = Crowd.send(
                        PurchaseRequests.toBuy(URI.create("http://127.0.0.1:" + port), buyers, List.of("1")),
                        Schedule.closedLoop(Duration.ofSeconds(seconds), Long.MAX_VALUE),
                        new Crowd.Behaviour(CONNECTIONS, false, 0),
                        terminal,
                        _ -> {})
                .tally();
        Failure.when(
                tally.count(outcome) != tally.finished(), "expected only " + outcome + ", but got " + tally.outcomes());
        return tally.finished() * 1e9 / tally.untilLastAnswer().toNanos();
    }

    private Report run(Plan plan, List<Buyer> crowd) throws InterruptedException {
        Report report = LoadRun.quiet(shop, plan, terminal).with(crowd);
        // With many connections the shop is overloaded on purpose, and may refuse.
        Set<String> expected = plan.connections() > CONNECTIONS
                ? Set.of(Purchase.ACCEPTED, REFUSED)
                : Set.of(Purchase.ACCEPTED, Purchase.SOLD_OUT);
        if (!report.ok() || !expected.containsAll(report.outcomes().keySet())) {
            throw new Failure("a run had a wrong answer or a wrong order:\n" + report.describe());
        }
        // As an hour's wait would. All the sales of a benchmark together would not fit in Redis.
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
