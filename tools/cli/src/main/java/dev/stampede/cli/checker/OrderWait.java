package dev.stampede.cli.checker;

import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.history.History;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/**
 * Gives another seckill the time to store its orders, and then checks them. An order counts as lost only when the list
 * has stood still for longer than the adapter's lag.
 *
 * @param longest how long orders may keep arriving
 */
public record OrderWait(List<WatchedSale> sales, History history, Duration lag, Duration longest) {

    private static final long POLL_MILLIS = 50;

    /** {@code meanwhile} runs for each sale after each look at it, and says whether it has changed anything. */
    public List<Finding> run(Predicate<WatchedSale> meanwhile) {
        Instant start = Instant.now();
        Instant lastChange = start;
        while (true) {
            Instant lookedAt = Instant.now();
            boolean changed = false;
            for (WatchedSale sale : sales) {
                changed |= sale.refresh();
                changed |= meanwhile.test(sale);
            }
            if (changed) {
                lastChange = Instant.now();
                if (lastChange.isAfter(start.plus(longest))) {
                    int stored = sales.stream()
                            .mapToInt(sale -> sale.orders().size())
                            .sum();
                    return List.of(Finding.of(
                            Symptom.STORED_TOO_SLOWLY,
                            List.of(),
                            stored * 1000L / longest.toMillis(),
                            longest.toSeconds(),
                            lag.toSeconds()));
                }
            } else {
                List<Finding> findings = sales.stream()
                        .flatMap(sale -> new StoredOrdersCheck(sale, history).run().stream())
                        .toList();
                List<Finding> certain =
                        findings.stream().filter(it -> !it.symptom().mayPass()).toList();
                if (findings.isEmpty() || !certain.isEmpty()) {
                    return certain;
                }
                // A fifth more, so that a list which lags by just the allowed time is never failed.
                if (lookedAt.isAfter(lastChange.plus(lag).plus(lag.dividedBy(5)))) {
                    return findings;
                }
            }
            // Listing orders costs the seckill time, so the pause is longer than the look took.
            Waiting.pause(
                    Math.clamp(3 * Duration.between(lookedAt, Instant.now()).toMillis(), POLL_MILLIS, 2000));
        }
    }
}
