package dev.stampede.cli.report;

import static dev.stampede.cli.report.Report.row;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.checker.DrawCheck;
import dev.stampede.cli.crowd.CrowdCounts;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The result of {@code load --line}. */
public record LineReport(boolean ok, Plan plan, Portion bots, Round race, Line line, List<Audit> audits, OwnCheck check)
        implements Report {

    /** The bots' part of the buyers, or of the wins. */
    public record Portion(long count, long of, double share) {
        public Portion(long count, long of) {
            this(count, of, of == 0 ? 0 : (double) count / of);
        }
    }

    /** One of the two sales. {@code outcomes} has one answer for each buyer, and {@code botRepeats} the rest. */
    public record Round(
            String saleId,
            Portion botWins,
            long crowdMillis,
            Map<String, Long> outcomes,
            Map<String, Long> retries,
            Map<String, Long> botRepeats) {
        public static Round of(ShopRecords.SaleRecord sale, CrowdCounts tally, Set<String> botIds) {
            long wins = sale.orders().stream()
                    .map(Order::buyerId)
                    .filter(botIds::contains)
                    .count();
            var botWins = new Portion(wins, sale.orders().size());
            long millis = tally.untilLastAnswer().toMillis();
            return new Round(sale.id(), botWins, millis, tally.outcomes(), tally.retries(), tally.botRepeats());
        }

        List<String> rows(String label, Portion bots) {
            String shares = "bots are %.1f%% of buyers and have %.1f%% of wins (%,d of %,d)"
                    .formatted(100 * bots.share(), 100 * botWins.share(), botWins.count(), botWins.of());
            return List.of(
                    row(label, shares),
                    row("  Outcomes", "%s, in %.1f s".formatted(Report.list(outcomes), crowdMillis / 1000.0)),
                    row("  Retries", Report.list(retries)),
                    row("  Bots' repeats", Report.list(botRepeats)));
        }
    }

    /**
     * The sale with the line.
     *
     * @param lastOrderAfterStartMillis by the shop's clock; null if there is no order
     * @param draw null if the shop showed no seed
     */
    public record Line(
            @JsonUnwrapped Round round,
            long startsInSeconds,
            long joinsAfterStart,
            @Nullable Long lastOrderAfterStartMillis,
            @Nullable DrawCheck draw) {
        public static Line of(ShopRecords.SaleRecord sale, Round round, Duration startsIn) {

            DrawCheck draw = DrawCheck.of(requireNonNull(sale.line())).orElse(null);
            long joins = round.outcomes().getOrDefault(Purchase.ACCEPTED, 0L);
            long late = draw == null ? 0 : Math.max(0, joins - draw.servedByRank() - draw.waiting());
            Optional<Long> lastOrderAt =
                    sale.orders().stream().map(Order::createdAt).max(Long::compare);
            Long afterStart =
                    lastOrderAt.map(time -> time - sale.terms().startsAt()).orElse(null);
            return new Line(round, startsIn.toSeconds(), late, afterStart, draw);
        }
    }

    @Override
    public String describe() {
        List<String> rows = new ArrayList<>(race.rows("Race", bots));
        rows.addAll(line.round().rows("Line", bots));
        if (line.joinsAfterStart() > 0) {
            String late = "%,d came after the start and missed the draw".formatted(line.joinsAfterStart());
            rows.add(row("  Late joins", late + "; give --starts-in more than " + line.startsInSeconds()));
        }
        if (line.lastOrderAfterStartMillis() != null) {
            rows.add(row("  Last order", "%,d ms after the start".formatted(line.lastOrderAfterStartMillis())));
        }
        if (line.draw() != null) {
            rows.add(row("  Draw", line.draw().describe()));
        }
        rows.addAll(check.rows(
                audits, "the race kept every 202, and the line's orders are the tickets of its best-ranked"));
        return String.join("\n", rows);
    }
}
