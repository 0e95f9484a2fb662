package dev.stampede.cli.bench;

import static dev.stampede.cli.bench.BenchLoad.CONNECTIONS;
import static java.util.Objects.requireNonNull;

import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.report.LoadReport;
import dev.stampede.cli.report.Run;
import dev.stampede.cli.report.VisitorsReport;
import dev.stampede.cli.targets.ProcessUsage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The measurements, in the order they are taken. */
final class Bench {
    /** How long each kind of run lasts, in seconds, and how often it is taken. The visitors come once. */
    record Pace(int brief, int sustained, int warmUp, int times, int visitors) {}

    /** What may be left out. */
    enum Part {
        REFERENCES,
        SOLD_OUT,
        NEW_TOKENS,
        OPEN_LOOP,
        TOKENS_MODE,
        VISITORS
    }

    private final List<Figure> figures = new ArrayList<>();
    private final List<Run> chartedRuns = new ArrayList<>();
    private final BenchLoad load;
    private final Gauges gauges;
    private final Pace pace;
    private final Consumer<Figure> onFigure;
    private @Nullable Figure ceiling;

    Bench(BenchLoad load, Pace pace, Consumer<Figure> onFigure) {
        this.load = load;
        this.gauges = new Gauges(load.throwaway());
        this.pace = pace;
        this.onFigure = onFigure;
    }

    /** The shop must have had no purchase yet, and the buyers must be new to it. */
    void run(Duration startUp, Duration makingBuyers, Set<Part> parts) throws IOException {
        note("Ready after up", "s", startUp.toMillis() / 1000.0);
        note("Making the buyers", "s", makingBuyers.toMillis() / 1000.0);
        firstCrowd();
        LoadReport early = load.closedLoop(10, "counter", CONNECTIONS);
        var _ = load.closedLoop(pace.warmUp(), "counter", CONNECTIONS);
        note("Live heaps, once warm", "MiB", gauges.liveHeapMebibytes());
        if (parts.contains(Part.REFERENCES)) {
            references();
        }
        Figure warm = sustained();
        accepted("Accepted, the first 10 s after up", List.of(early), warm);
        note("Live heaps, after that", "MiB", gauges.liveHeapMebibytes());
        if (parts.contains(Part.SOLD_OUT)) {
            soldOut("Sold out", repeat(() -> load.soldOut(pace.brief())));
        }
        if (parts.contains(Part.NEW_TOKENS)) {
            newTokens(parts.contains(Part.SOLD_OUT));
        }
        if (parts.contains(Part.TOKENS_MODE)) {
            List<LoadReport> runs = repeat(() -> load.closedLoop(2 * pace.brief(), "tokens", CONNECTIONS));
            accepted("Accepted, stock as tokens", runs, warm);
        }
        if (parts.contains(Part.OPEN_LOOP)) {
            openLoop(warm);
        }
        note("Resident memory of the shop", "MiB", gauges.residentMebibytes());
        if (parts.contains(Part.VISITORS)) {
            visitors();
        }
    }

    List<Figure> figures() {
        return figures;
    }

    List<Run> chartedRuns() {
        return chartedRuns;
    }

    private void firstCrowd() {
        LoadReport report = load.flashSale();
        soldOut("The first crowd: sold out", List.of(report));
        accepted("The first crowd: accepted", List.of(report), null);
        note("The first crowd: p99", "ms", report.latencyMillis().p99());
        chartedRuns.add(Run.of("The first crowd", report));
    }

    private void references() throws IOException {
        try (var bare = new CeilingProcess(load.throwaway())) {
            var _ = load.reference(bare.port(), pace.warmUp() + 10, Purchase.SOLD_OUT);
            List<Double> rates = repeat(() -> load.reference(bare.port(), pace.brief(), Purchase.SOLD_OUT));
            ceiling = add(new Figure("Ceiling", Figure.RATE, rates, null));
        }
        try (var textbook = new Textbook(load.throwaway())) {
            var _ = load.reference(textbook.port(), pace.brief(), Purchase.ACCEPTED);
            List<Double> rates = repeat(() -> load.reference(textbook.port(), pace.brief(), Purchase.ACCEPTED));
            add(new Figure("Textbook", Figure.RATE, rates, ceiling));
        }
    }

    private Figure sustained() {
        List<LoadReport> runs = repeat(() -> load.closedLoop(pace.sustained(), "counter", CONNECTIONS));
        Figure accepted = accepted("Accepted and stored", runs, ceiling);
        var firstRun = new Figure("its first", Figure.RATE, accepted.samples().subList(0, 1), null);
        accepted("Its last run", List.of(runs.getLast()), firstRun);
        note("Its longest wait for an order", "s", runs, run -> run.storing().longestWaitForOrderMillis() / 1000.0);
        for (String process : List.of("gateway", "seckill", "redis", "order", "mysql")) {
            note("Processor per purchase: " + process, Figure.MICROS, runs, run -> microsPerPurchase(run, process));
        }
        ToDoubleFunction<LoadReport> generator = run -> run.generator().cpuMicrosPerRequest();
        note("Processor per purchase: generator", Figure.MICROS, runs, generator);
        chartedRuns.add(Run.of("Accepted and stored", runs.getLast()));
        return accepted;
    }

    /** Of all the processes of that kind, such as a cluster's three masters. */
    private static double microsPerPurchase(LoadReport run, String process) {
        double cores = run.processes().stream()
                .filter(usage -> usage.name().startsWith(process))
                .mapToDouble(ProcessUsage::cores)
                .sum();
        return cores * 1e6 / run.accepted().perSecond();
    }

    private void newTokens(boolean soldOutToo) {
        var tokens = new NewTokens(load.buyers());
        if (soldOutToo) {
            soldOut("Sold out, every token new", repeat(() -> load.withNewTokens(tokens, pace.brief(), 10)));
        }
        accepted("Accepted, every token new", repeat(() -> load.withNewTokens(tokens, pace.brief(), null)), ceiling);
    }

    private void openLoop(Figure peak) {
        List<LoadReport> atHalf = repeat(() -> load.openLoop(2 * pace.brief(), peak.median() / 2, 1000));
        note("p99 at half that rate, open loop", "ms", atHalf, Bench::p99);
        overload("the stored rate", peak);
        // For a while the shop accepts more than it stores, and more connections make larger batches.
        List<LoadReport> bursts = repeat(() -> load.closedLoop(2 * pace.brief(), "counter", 1000));
        overload("that", accepted("Accepted, with 1,000 connections", bursts, peak));
    }

    private void overload(String ofWhat, Figure capacity) {
        List<LoadReport> runs = repeat(() -> load.openLoop(2 * pace.brief(), 2 * capacity.median(), 4000));
        accepted("Accepted, offered twice " + ofWhat, runs, capacity);
        ToDoubleFunction<LoadReport> refused = run -> run.outcomes().getOrDefault(BenchLoad.REFUSED, 0L)
                / run.accepted().seconds();
        rate("Refused meanwhile", runs, refused, capacity);
        note("p99 of all answers meanwhile", "ms", runs, Bench::p99);
    }

    private void visitors() {
        VisitorsReport.Figures met = load.visitors(pace.visitors()).visitors();
        note("Visitors with the page open", "people", met.count());
        note("Their failed requests", "requests", (double) met.failedRequests());
        note("Their purchases' p99", "ms", (double) met.purchaseP99Millis());
        note("The age of the stock shown, p99", "ms", (double) met.stockLagP99Millis());
        note("The last of " + met.winners() + " winners has paid", "s", requireNonNull(met.lastPaidSeconds()));
        note("Resident memory after them", "MiB", gauges.residentMebibytes());
    }

    private <T> List<T> repeat(Supplier<T> measurement) {
        return Stream.generate(measurement).limit(pace.times()).toList();
    }

    private Figure accepted(String name, List<LoadReport> runs, @Nullable Figure of) {
        return rate(name, runs, run -> (double) run.accepted().perSecond(), of);
    }

    private void soldOut(String name, List<LoadReport> runs) {
        rate(name, runs, run -> (double) run.soldOut().perSecond(), ceiling);
    }

    private void note(String name, String unit, double value) {
        add(new Figure(name, unit, List.of(value), null));
    }

    private void note(String name, String unit, List<LoadReport> runs, ToDoubleFunction<LoadReport> value) {
        add(new Figure(name, unit, runs.stream().map(value::applyAsDouble).toList(), null));
    }

    private Figure rate(String name, List<LoadReport> runs, ToDoubleFunction<LoadReport> value, @Nullable Figure of) {
        return add(new Figure(
                name, Figure.RATE, runs.stream().map(value::applyAsDouble).toList(), of));
    }

    private static double p99(LoadReport run) {
        return run.latencyMillis().p99();
    }

    private Figure add(Figure figure) {
        figures.add(figure);
        onFigure.accept(figure);
        return figure;
    }
}
