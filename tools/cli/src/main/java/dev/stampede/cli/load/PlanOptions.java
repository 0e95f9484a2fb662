package dev.stampede.cli.load;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.SteadyPlan;
import dev.stampede.cli.terminal.Durations;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Shares;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code load} that say what crowd to send. */
final class PlanOptions {
    private static final int DEFAULT_BUYERS = 20_000;
    private static final int DEFAULT_STOCK = 1000;
    private static final int DEFAULT_CONNECTIONS = 64;
    private static final String DEFAULT_BOTS = "0.1";

    /** A steady rate needs spare connections, or it could not keep to its schedule while the shop pauses. */
    private static final int DEFAULT_OPEN_LOOP_CONNECTIONS = 1000;

    @Option(
            names = "--buyers",
            paramLabel = "N",
            description = "Each tries once per sale. Default: " + DEFAULT_BUYERS + ".")
    @Nullable
    Integer buyers;

    @Option(
            names = "--visitors",
            paramLabel = "N",
            description = "In place of --buyers: people with the sale's page open, from first view to payment.")
    @Nullable
    Integer visitors;

    @Option(
            names = "--arrive-over",
            paramLabel = "TIME",
            description = "With --visitors, the time in which they come. Default: 3 ms for each.")
    @Nullable
    String arriveOver;

    @Option(
            names = "--stock",
            paramLabel = "N",
            description = "Units in each sale. Default: " + DEFAULT_STOCK + ", or ample with --duration or --ramp.")
    @Nullable
    Integer stock;

    @Option(names = "--sales", paramLabel = "N", description = "Sales open at once. Default: ${DEFAULT-VALUE}.")
    int sales = 1;

    @Option(names = "--stock-mode", paramLabel = "MODE", description = "counter (the default) or tokens.")
    String stockMode = "counter";

    @Option(
            names = "--connections",
            paramLabel = "N",
            description = "Purchases under way at once. Default: " + DEFAULT_CONNECTIONS + ", or "
                    + DEFAULT_OPEN_LOOP_CONNECTIONS + " with --duration and --rate, --ramp or --find-limit.")
    @Nullable
    Integer connections;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Purchases per second on a fixed schedule; falling behind it counts as latency."
                    + " Default: as fast as the shop answers.")
    @Nullable
    Integer rate;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description = "A steady crowd for this long, such as 30s or 2m. The buyers come again and again.")
    @Nullable
    String duration;

    @Option(
            names = "--ramp",
            paramLabel = "STAGES",
            description = "A rate that changes: 10s:2000,20s:2000,5s:0 climbs to 2000 a second, holds, and falls."
                    + " It starts from --rate, or 0.")
    @Nullable
    String ramp;

    @Option(
            names = "--find-limit",
            description = "Raise the rate, from --rate or 1000, until the shop falls behind. Each step lasts"
                    + " --duration, or 5s.")
    boolean findLimit;

    @Option(
            names = "--p99",
            paramLabel = "TIME",
            description = "With --find-limit, the latency that 99%% of purchases must stay within. Default: 100ms.")
    @Nullable
    String p99;

    @Option(names = "--no-retry", description = "Do not repeat a purchase after a 429, a 503 or a lost reply.")
    boolean noRetry;

    @Option(
            names = "--pay",
            paramLabel = "SHARE",
            description = "This share of the winners pays, such as 0.8 or 80%%, and the other orders expire."
                    + " Default: nobody pays and nothing expires.")
    @Nullable
    String pay;

    @Option(
            names = "--pay-within",
            paramLabel = "SECONDS",
            description = "How long an order stays payable, with --pay. Default: enough for the number of payers.")
    @Nullable
    Integer payWithin;

    @Option(
            names = "--line",
            description = "Run a race and then a sale with a line, and show what the bots win in each.")
    boolean line;

    @Option(
            names = "--bots",
            paramLabel = "SHARE",
            description = "With --line, this share of the buyers comes first and repeats each purchase 100 times."
                    + " Default: " + DEFAULT_BOTS + ".")
    @Nullable
    String bots;

    @Option(
            names = "--starts-in",
            paramLabel = "SECONDS",
            description = "With --line, the time to join before the start. Default: from how long the race took.")
    @Nullable
    Integer startsIn;

    boolean isTimed() {
        return duration != null || ramp != null || findLimit;
    }

    /** With {@code --find-limit}, this is the first step. */
    Plan plan() {
        refuseMixedModes();
        if (findLimit) {
            return limitRun().planAt(limitRun().firstRate());
        }
        if (ramp != null) {
            SteadyPlan steady = SteadyPlan.ofRamp(ramp, requireNonNullElse(rate, 0));
            return Plan.steady(size(DEFAULT_OPEN_LOOP_CONNECTIONS), stock, rate, steady);
        }
        if (duration != null) {
            Plan.Size size = size(rate == null ? DEFAULT_CONNECTIONS : DEFAULT_OPEN_LOOP_CONNECTIONS);
            return Plan.steady(
                    size, stock, rate, SteadyPlan.of(Durations.parseOrSeconds("--duration", duration), rate));
        }
        Plan plan = Plan.once(size(DEFAULT_CONNECTIONS), requireNonNullElse(stock, DEFAULT_STOCK), rate);
        return pay == null ? plan : plan.paying(pay, payWithin);
    }

    VisitorsRun visitorsRun() {
        Plan plan = plan();
        return new VisitorsRun(
                buyerCount(),
                plan.stock(),
                plan.size().stockMode(),
                arriveOver == null
                        ? VisitorsRun.usualArrival(buyerCount())
                        : Durations.parseOrSeconds("--arrive-over", arriveOver),
                VisitorsRun.RUSH);
    }

    LineRun lineRun() {
        return new LineRun(
                plan(),
                Shares.among(buyerCount(), Shares.parse("--bots", requireNonNullElse(bots, DEFAULT_BOTS))),
                startsIn);
    }

    LimitRun limitRun() {
        return new LimitRun(
                size(DEFAULT_OPEN_LOOP_CONNECTIONS),
                requireNonNullElse(rate, 1000),
                Durations.parseOrSeconds("--duration", requireNonNullElse(duration, "5s")),
                Durations.parse("--p99", requireNonNullElse(p99, "100ms")));
    }

    private Plan.Size size(int defaultConnections) {
        String mode = stockMode.strip().toLowerCase(Locale.ROOT);
        return new Plan.Size(buyerCount(), sales, mode, requireNonNullElse(connections, defaultConnections), !noRetry);
    }

    private int buyerCount() {
        return requireNonNullElse(visitors, requireNonNullElse(buyers, DEFAULT_BUYERS));
    }

    private void refuseMixedModes() {
        if (visitors != null) {
            Failure.unlessBetween("--visitors", visitors, 1, VisitorsRun.MAX_VISITORS);
            Failure.when(
                    Stream.of(buyers, connections, rate, pay).anyMatch(Objects::nonNull)
                            || sales != 1
                            || line
                            || noRetry
                            || isTimed(),
                    "--visitors behave as the page does, so only --stock, --stock-mode and --arrive-over shape their crowd");
        }
        Failure.when(visitors == null && arriveOver != null, "--arrive-over needs --visitors");
        Failure.when(!line && bots != null, "--bots needs --line");
        Failure.when(!line && startsIn != null, "--starts-in needs --line");
        Failure.when(!findLimit && p99 != null, "--p99 needs --find-limit");
        Failure.when(line && sales != 1, "--line runs one race and one line, so it takes no --sales");
        Failure.when(line && rate != null, "--line has bots that keep to no schedule, so it takes no --rate");
        Failure.when(line && noRetry, "--line needs every buyer's answer, so it takes no --no-retry");
        Failure.when(
                line && (pay != null || payWithin != null),
                "--line checks a draw in which no unit comes back, so it takes no --pay or --pay-within");
        Failure.when(
                pay == null && payWithin != null, "--pay-within needs --pay. To let every order expire, give --pay 0.");
        Failure.when(
                isTimed() && (line || pay != null),
                "--line and --pay send each buyer once, so they take no --duration, --ramp or --find-limit");
        Failure.when(ramp != null && duration != null, "--ramp gives its own times, so it takes no --duration");
        Failure.when(ramp != null && findLimit, "--find-limit chooses its own rates, so it takes no --ramp");
        Failure.when(stock != null && findLimit, "--find-limit needs ample stock, so it takes no --stock");
    }
}
