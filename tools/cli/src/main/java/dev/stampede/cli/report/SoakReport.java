package dev.stampede.cli.report;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a soak did, and what it found.
 *
 * @param calmRetries calm spells that broke a time limit, and were tried again
 */
public record SoakReport(
        String drill,
        long seed,
        String topology,
        int buyers,
        @JsonUnwrapped Activity activity,
        int calmRetries,
        List<Breach> breaches)
        implements DrillReport {

    /**
     * What happened in it.
     *
     * @param overlapping faults during which another was active too
     * @param putOff requests that got a 429, a 503 or no answer
     * @param successes by action
     */
    public record Activity(
            int faults,
            long overlapping,
            Map<String, Long> faultsByKind,
            int requests,
            long putOff,
            Map<String, Long> successes,
            Map<String, Long> ordersByStatus,
            long servedFromLines) {
        public static Activity of(History history, ShopRecords records) {
            List<InjectedFault> faults = history.faults();
            Predicate<InjectedFault> overlapsAnother = fault -> faults.stream()
                    .anyMatch(it -> !it.equals(fault) && it.overlaps(fault.startedAt(), fault.endedAt()));
            return new Activity(
                    faults.size(),
                    faults.stream().filter(overlapsAnother).count(),
                    count(faults, InjectedFault::kind),
                    history.exchanges().size(),
                    history.where(it -> it.answer().putOff()).size(),
                    count(
                            history.where(Exchange::succeeded),
                            it -> it.request().action().name().toLowerCase(Locale.ROOT)),
                    count(records.orders().values(), Order::status),
                    records.lines().stream()
                            .mapToLong(line -> line.draw().served().size())
                            .sum());
        }

        private static <T> Map<String, Long> count(Collection<T> items, Function<T, String> name) {
            return items.stream().collect(groupingBy(name, TreeMap::new, counting()));
        }

        String describe() {
            return "  faults     %,d, of which %,d overlapped another: %s\n"
                            .formatted(faults, overlapping, Report.list(faultsByKind))
                    + "  requests   %,d, of which %,d got 429, 503 or no answer\n".formatted(requests, putOff)
                    + "  succeeded  %s\n".formatted(Report.list(successes))
                    + "  orders     %s; %,d were served from a line\n"
                            .formatted(Report.list(ordersByStatus), servedFromLines);
        }
    }

    @Override
    public String describe() {
        var text = new StringBuilder("Soak with seed %d, topology %s, %,d buyers\n".formatted(seed, topology, buyers));
        text.append(activity.describe()).append("  calm spells tried again: " + calmRetries + "\n");
        for (Promise promise : EnumSet.range(Promise.NO_OVERSELL, Promise.ONLY_WHAT_IS_ON_THE_SHELF)) {
            long cases = breaches.stream()
                    .filter(breach -> breach.promise() == promise)
                    .count();
            text.append(
                    "\n  %-32s %s".formatted(promise.title(), cases == 0 ? "holds" : "BREACH: " + cases + " case(s)"));
        }
        return text.toString();
    }
}
