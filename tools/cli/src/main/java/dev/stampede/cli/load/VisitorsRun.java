package dev.stampede.cli.load;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.Checker;
import dev.stampede.cli.checker.OverloadCheck;
import dev.stampede.cli.checker.PayerCheck;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.history.History;
import dev.stampede.cli.report.OwnCheck;
import dev.stampede.cli.report.VisitorsReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.RecordsReader;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.visitors.Visitors;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Announces a sale, sends {@link Visitors} to it, and checks every order and payment. */
public record VisitorsRun(int count, int stock, String stockMode, Duration arrival, Duration clickWithin) {

    /** For a caller that does something beside the visitors. The checker starts when {@code onVisitorsDone} returns. */
    public interface Listener {
        default void onAnnounced(SaleTerms sale, History history) {}

        default void onVisitorsDone() {}
    }

    public static final Duration RUSH = Duration.ofSeconds(2);

    /** One address has about 28,000 ports for its connections to one gateway. */
    static final int MAX_VISITORS = 21_000;

    /** 20,000 visitors come within a minute, and a smaller crowd at the same pace. */
    private static final Duration BETWEEN_VISITORS = Duration.ofMillis(3);

    private static final Duration LONGEST_ARRIVAL = Duration.ofMinutes(30);
    private static final Duration LAST_VISITOR_TO_START = Duration.ofSeconds(3);
    private static final Duration PAY_WITHIN = Duration.ofMinutes(5);

    public VisitorsRun {
        Failure.when(arrival.compareTo(LONGEST_ARRIVAL) > 0, "--arrive-over must be at most 30m");
        Failure.when(
                count > mostHere(),
                "this process may open %,d files, which is enough for %,d visitors. Raise the hard limit (ulimit -Hn)."
                        .formatted(maxOpenFiles(), mostHere()));
    }

    public static Duration usualArrival(int count) {
        return BETWEEN_VISITORS.multipliedBy(count);
    }

    /** How many visitors this process can play. */
    public static int mostHere() {
        return (int) Math.min(MAX_VISITORS, Visitors.mostWith(maxOpenFiles()));
    }

    public VisitorsReport run(Shop shop, List<Buyer> buyers, Terminal terminal) {
        return run(shop, buyers, terminal, new Listener() {});
    }

    public VisitorsReport run(Shop shop, List<Buyer> buyers, Terminal terminal, Listener listener) {
        var history = new History(shop.clockAhead());
        var sales = new Sales(shop, Plan.SALE_LENGTH, PAY_WITHIN);
        Duration startsIn = arrival.plus(LAST_VISITOR_TO_START);
        String productId =
                shop.offSaleProduct("Load test for visitors", Map.of("imageUrl", "/images/products/tea.svg"));
        SaleTerms sale = sales.announce(productId, stock, stockMode, startsIn);
        shop.markAsTest(sale.id());
        terminal.note("Sending %,d visitors to sale %s at %s, which starts in %d s"
                .formatted(buyers.size(), sale.id(), shop.url(), startsIn.toSeconds()));
        listener.onAnnounced(sale, history);
        Visitors.Result result;
        try (var visitors = new Visitors(shop.url(), buyers.size(), sale, history)) {
            result = visitors.visit(buyers, arrival, clickWithin, terminal);
        }

        listener.onVisitorsDone();
        terminal.note("Checking the orders");
        // Closed first, or the line would get the units of a winner who could not pay, with nobody to pay for them.
        sales.closeAll();
        // The run has failed if a winner could not pay, and need not wait for that order to expire.
        boolean allPaid = result.paymentFailures().values().stream().allMatch(String::isEmpty);
        ShopRecords records =
                new RecordsReader(shop, history, terminal, allPaid ? PAY_WITHIN : null, true).read(sales.all());
        List<Breach> breaches = Checker.check(history, records);
        new OverloadCheck(history, breaches).checkBounds();
        breaches.addAll(0, new PayerCheck(records, result.paymentFailures()).breaches());
        return VisitorsReport.of(buyers.size(), result, records, OwnCheck.of(breaches, history));
    }

    private static long maxOpenFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : Integer.MAX_VALUE;
    }
}
