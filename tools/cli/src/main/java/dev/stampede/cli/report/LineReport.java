package dev.stampede.cli.load;

import static dev.stampede.cli.load.Report.row;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.draw.DrawCheck;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Order;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The result of a run with {@code --line}. Its components are the fields of {@code --json}. */
record LineReport(boolean ok, Plan plan, Portion bots, Round race, Line line, List<Audit> audits, Report.Check check)
        implements Result {

    /** The bots' part of the buyers, or of the wins. */
    record Portion(long count, long of, double share) {
        Portion(long count, long of) {
            this(count, of, of == 0 ? 0 : (double) count / of);
        }
    }

    /** One of the two sales. {@code outcomes} has one answer for each buyer, and {@code botRepeats} the rest. */
    record Round(
            String saleId,
            Portion botWins,
            long crowdMillis,
            Map<String, Long> outcomes,
            Map<String, Long> retries,
            Map<String, Long> botRepeats) {
        static Round of(String saleId, Tally tally, List<Order> orders, Set<String> botIds) {
            long botWins = orders.stream()
                    .filter(order -> botIds.contains(order.buyerId()))
                    .count();
            return new Round(
                    saleId,
                    new Portion(botWins, orders.size()),
                    tally.untilLastAnswer().toMillis(),
                    tally.outcomes(),
                    tally.retries(),
                    tally.botRepeats());
        }

        List<String> rows(String label, Portion bots) {
            String shares = "bots are %.1f%% of buyers and have %.1f%% of wins (%,d of %,d)"
                    .formatted(100 * bots.share(), 100 * botWins.share(), botWins.count(), botWins.of());
            return List.of(
                    row(label, shares),
                    row("  Outcomes", "%s, in %.1f s".formatted(Report.describe(outcomes), crowdMillis / 1000.0)),
                    row("  Retries", Report.describe(retries)),
                    row("  Bots' repeats", Report.describe(botRepeats)));
        }
    }

    /**
     * The sale with the line.
     *
     * @param lastOrderAfterStartMillis by the shop's clock; null if there is no order
     * @param draw null if the shop showed no seed
     */
    record Line(
            @JsonUnwrapped Round round,
            long startsInSeconds,
            int joinsAfterStart,
            @Nullable Long lastOrderAfterStartMillis,
            @Nullable DrawCheck draw) {
        List<String> rows(Portion bots) {
            List<String> rows = new ArrayList<>(round.rows("Line", bots));
            if (joinsAfterStart > 0) {
                rows.add(row(
                        "  Late joins",
                        "%,d came after the start and missed the draw; give --starts-in more than %d"
                                .formatted(joinsAfterStart, startsInSeconds)));
            }
            if (lastOrderAfterStartMillis != null) {
                rows.add(row("  Last order", "%,d ms after the start".formatted(lastOrderAfterStartMillis)));
            }
            if (draw != null) {
                rows.add(row("  Draw", draw.describe()));
            }
            return rows;
        }
    }

    static LineReport of(LinePlan linePlan, Round race, Line line, List<Audit> audits, List<String> problems) {
        DrawCheck draw = line.draw();
        boolean ok = problems.isEmpty() && audits.stream().allMatch(Audit::ok) && draw != null && draw.ok();
        var bots = new Portion(linePlan.bots(), linePlan.plan().buyers());
        return new LineReport(ok, linePlan.plan(), bots, race, line, audits, Report.Check.of(problems));
    }

    @Override
    public String describe() {
        List<String> rows = new ArrayList<>(race.rows("Race", bots));
        rows.addAll(line.rows(bots));
        audits.forEach(audit -> rows.add(row("Shop's audit", audit.describe())));
        rows.add(row(
                "Own check",
                check.describe("the race kept every 202, and the line's orders are the tickets of its best-ranked")));
        return String.join("\n", rows);
    }
}
