package dev.stampede.cli.report;

import static dev.stampede.cli.report.Report.row;

import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.visitors.Visitors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of {@code load --visitors}. It is {@code ok} if every order and payment is right, however slow or refused. */
public record VisitorsReport(boolean ok, String saleId, Figures visitors, List<Audit> audits, OwnCheck check)
        implements Report {

    /**
     * What the visitors met with.
     *
     * @param failedRequests each attempt that got an error other than a 409, or no reply
     * @param purchaseP99Millis from a click to its answer, with all repeats
     * @param stockLagP99Millis the longest that a visitor's page showed a stock that had changed
     * @param lastPaidSeconds from the start until the last winner's page showed the payment; null if none did
     * @param requests by route
     * @param failures by route and cause
     */
    public record Figures(
            int count,
            long failedRequests,
            long purchaseP99Millis,
            long stockLagP99Millis,
            long winners,
            long paid,
            @Nullable Double lastPaidSeconds,
            Map<String, Long> requests,
            Map<String, Long> failures) {}

    public static VisitorsReport of(int count, Visitors.Result result, ShopRecords records, OwnCheck check) {
        SaleTerms sale = records.sales().getFirst().terms();
        Map<String, Long> failures = result.requests().failures();
        var figures = new Figures(
                count,
                sum(failures),
                result.purchaseP99Millis(),
                result.stockLagP99Millis(),
                records.orders().size(),
                records.count("paid"),
                result.lastPaidAt() == 0 ? null : (result.lastPaidAt() - sale.startsAt()) / 1000.0,
                result.requests().byRoute(),
                failures);
        boolean ok = check.ok() && records.audits().stream().allMatch(Audit::ok);
        return new VisitorsReport(ok, sale.id(), figures, records.audits(), check);
    }

    @Override
    public String describe() {
        var rows = new ArrayList<String>();
        rows.add(row("Visitors", "%,d, who sent %,d requests".formatted(visitors.count(), sum(visitors.requests()))));
        rows.add(row("Failed requests", "%,d".formatted(visitors.failedRequests())));
        visitors.failures().forEach((what, count) -> rows.add("    %,d x %s".formatted(count, what)));
        rows.add(row("Purchase", "p99 %,d ms".formatted(visitors.purchaseP99Millis())));
        rows.add(row("Stock shown", "p99 %,d ms old".formatted(visitors.stockLagP99Millis())));
        Double lastPaid = visitors.lastPaidSeconds();
        rows.add(row(
                "Winners",
                "%,d of %,d have paid".formatted(visitors.paid(), visitors.winners())
                        + (lastPaid == null ? "" : ", the last %.1f s after the start".formatted(lastPaid))));
        rows.addAll(check.rows(audits, "every winner has exactly one order, and the sandbox has its money"));
        return String.join("\n", rows);
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }
}
