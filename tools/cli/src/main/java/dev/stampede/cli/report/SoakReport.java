package dev.stampede.cli.soak;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.stampede.cli.soak.check.Breach;
import dev.stampede.cli.soak.check.Promise;
import dev.stampede.cli.soak.fault.InjectedFault;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.ShopRecords;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a soak did, and what it found.
 *
 * @param overlapping faults during which another was active too
 * @param putOff requests that got a 429, a 503 or no answer
 * @param successes by action
 * @param calmRetries calm spells that broke a time limit, and were tried again
 */
record SoakResult(
        String drill,
        long seed,
        String topology,
        int buyers,
        int faults,
        long overlapping,
        Map<String, Long> faultsByKind,
        int requests,
        long putOff,
        Map<String, Long> successes,
        Map<String, Long> ordersByStatus,
        long servedFromLines,
        int calmRetries,
        List<Breach> breaches) {

    static SoakResult of(
            SoakPlan plan,
            List<InjectedFault> faults,
            List<Exchange> history,
            ShopRecords records,
            int calmRetries,
            List<Breach> breaches) {
        Stream<Action> succeeded = history.stream()
                .filter(exchange -> exchange.answer().succeeded())
                .map(exchange -> exchange.request().action());
        return new SoakResult(
                Soak.NAME,
                plan.seed(),
                plan.topology().label(),
                plan.buyers(),
                faults.size(),
                faults.stream().filter(fault -> overlapsAnother(fault, faults)).count(),
                count(faults.stream(), InjectedFault::kind),
                history.size(),
                history.stream()
                        .filter(exchange -> exchange.answer().worthRepeating())
                        .count(),
                count(succeeded, action -> action.name().toLowerCase(Locale.ROOT)),
                count(
                        records.orders().values().stream(),
                        order -> order.status().toLowerCase(Locale.ROOT)),
                records.sales().stream()
                        .mapToLong(sale -> sale.draw().served().size())
                        .sum(),
                calmRetries,
                breaches);
    }

    boolean holds() {
        return breaches.isEmpty();
    }

    String describe() {
        String figures = """
                Soak with seed %d, topology %s, %,d buyers
                  faults     %,d, of which %,d overlapped another: %s
                  requests   %,d, of which %,d got 429, 503 or no answer
                  succeeded  %s
                  orders     %s; %,d were served from a line
                  calm spells tried again: %d
                """.formatted(
                        seed,
                        topology,
                        buyers,
                        faults,
                        overlapping,
                        list(faultsByKind),
                        requests,
                        putOff,
                        list(successes),
                        list(ordersByStatus),
                        servedFromLines,
                        calmRetries);
        return figures + Stream.of(Promise.values()).map(this::verdict).collect(joining("\n", "\n", ""));
    }

    private String verdict(Promise promise) {
        long cases =
                breaches.stream().filter(breach -> breach.promise() == promise).count();
        return "  %-32s %s".formatted(promise.title(), cases == 0 ? "holds" : "BREACH: %,d case(s)".formatted(cases));
    }

    private static boolean overlapsAnother(InjectedFault fault, List<InjectedFault> all) {
        // A fault overlaps itself, so a second is needed.
        return all.stream()
                        .filter(other -> other.startedAt() <= fault.endedAt() && fault.startedAt() <= other.endedAt())
                        .count()
                > 1;
    }

    private static <T> Map<String, Long> count(Stream<T> items, Function<T, String> name) {
        return items.collect(groupingBy(name, TreeMap::new, counting()));
    }

    private static String list(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .map(entry -> "%s %,d".formatted(entry.getKey(), entry.getValue()))
                .collect(joining(", "));
    }
}
