package dev.stampede.cli.bench;

import static dev.stampede.cli.bench.BenchLoad.CONNECTIONS;

import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.load.Report;
import dev.stampede.cli.report.Run;
import dev.stampede.cli.shop.ProcessUsage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The measurements, in the order they are taken. */
final class Bench {
    /** How long each kind of run lasts, in seconds, and how often it is taken. */
    record Pace(int brief, int sustained, int warmUp, int times) {}

    /** What may be left out. */
    enum Part {
        REFERENCES,
        SOLD_OUT,
        NEW_TOKENS,
        OPEN_LOOP,
        TOKENS_MODE
    }

    private interface Measurement<T> {
        T take() throws InterruptedException;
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
    void run(Duration startUp, Duration makingBuyers, Set<Part> parts) throws IOException, InterruptedException {
        note("Ready after up", "s", startUp.toMillis() / 1000.0);
        note("Making the buyers", "s", makingBuyers.toMillis() / 1000.0);
        firstCrowd();
        Report early = load.closedLoop(10, "counter", CONNECTIONS);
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
            accepted(
                    "Accepted, stock as tokens",
                    repeat(() -> load.closedLoop(2 * pace.brief(), "tokens", CONNECTIONS)),
                    warm);
        }
        if (parts.contains(Part.OPEN_LOOP)) {
            openLoop(warm);
        }
        note("Resident memory of the shop", "MiB", gauges.residentMebibytes());
    }

    List<Figure> figures() {
        return figures;
    }

    List<Run> chartedRuns() {
        return chartedRuns;
    }

    private void firstCrowd() throws InterruptedException {
        Report report = load.flashSale();
        soldOut("The first crowd: sold out", List.of(report));
        accepted("The first crowd: accepted", List.of(report), null);
        note("The first crowd: p99", "ms", report.latencyMillis().p99());
        chartedRuns.add(Run.of("The first crowd", report));
    }

    private void references() throws IOException, InterruptedException {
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

    private Figure sustained() throws InterruptedException {
        List<Report> runs = repeat(() -> load.closedLoop(pace.sustained(), "counter", CONNECTIONS));
        Figure accepted = accepted("Accepted and stored", runs, ceiling);
        accepted(
                "Its last run",
                List.of(runs.getLast()),
                new Figure("its first", Figure.RATE, accepted.samples().subList(0, 1), null));
        note("Its longest wait for an order", "s", runs, run -> run.longestWaitForOrderMillis() / 1000.0, null);
        for (String process : List.of("gateway", "seckill", "redis", "order", "mysql")) {
            note(
                    "Processor per purchase: " + process,
                    Figure.MICROS,
                    runs,
                    run -> microsPerPurchase(run, process),
                    null);
        }
        note(
                "Processor per purchase: generator",
                Figure.MICROS,
                runs,
                run -> run.generator().cpuMicrosPerRequest(),
                null);
        chartedRuns.add(Run.of("Accepted and stored", runs.getLast()));
        return accepted;
    }

    /** Of all the processes of that kind, such as a cluster's three masters. */
    private static double microsPerPurchase(Report run, String process) {
        double cores = run.processes().stream()
                .filter(usage -> usage.name().startsWith(process))
                .mapToDouble(ProcessUsage::cores)
                .sum();
        return cores * 1e6 / run.accepted().perSecond();
    }

    private void newTokens(boolean soldOutToo) throws InterruptedException {
        var tokens = new NewTokens(load.buyers());
        if (soldOutToo) {
            soldOut("Sold out, every token new", repeat(() -> load.withNewTokens(tokens, pace.brief(), 10)));
        }
        accepted("Accepted, every token new", repeat(() -> load.withNewTokens(tokens, pace.brief(), null)), ceiling);
    }

    private void openLoop(Figure peak) throws InterruptedException {
        List<Report> atHalf = repeat(() -> load.openLoop(2 * pace.brief(), peak.median() / 2, 1000));
        note(
                "p99 at half that rate, open loop",
                "ms",
                atHalf,
                run -> run.latencyMillis().p99(),
                null);
        overload("the stored rate", peak);
        // For a while the shop accepts more than it stores, and more connections make larger batches.
        List<Report> bursts = repeat(() -> load.closedLoop(2 * pace.brief(), "counter", 1000));
        overload("that", accepted("Accepted, with 1,000 connections", bursts, peak));
    }

    private void overload(String ofWhat, Figure capacity) throws InterruptedException {
        List<Report> runs = repeat(() -> load.openLoop(2 * pace.brief(), 2 * capacity.median(), 4000));
        accepted("Accepted, offered twice " + ofWhat, runs, capacity);
        note(
                "Refused meanwhile",
                Figure.RATE,
                runs,
                run -> run.outcomes().getOrDefault(BenchLoad.REFUSED, 0L)
                        / run.accepted().seconds(),
                capacity);
        note(
                "p99 of all answers meanwhile",
                "ms",
                runs,
                run -> run.latencyMillis().p99(),
                null);
    }

    private <T> List<T> repeat(Measurement<T> measurement) throws InterruptedException {
        List<T> results = new ArrayList<>();
        while (results.size() < pace.times()) {
            results.add(measurement.take());
        }
        return results;
    }

    private Figure accepted(String name, List<Report> runs, @Nullable Figure of) {
        return note(name, Figure.RATE, runs, run -> (double) run.accepted().perSecond(), of);
    }

    private void soldOut(String name, List<Report> runs) {
        note(name, Figure.RATE, runs, run -> (double) run.soldOut().perSecond(), ceiling);
    }

    private void note(String name, String unit, double value) {
        add(new Figure(name, unit, List.of(value), null));
    }

    private Figure note(
            String name, String unit, List<Report> runs, ToDoubleFunction<Report> value, @Nullable Figure of) {
        return add(
                new Figure(name, unit, runs.stream().map(value::applyAsDouble).toList(), of));
    }

    private Figure add(Figure figure) {
        figures.add(figure);
        onFigure.accept(figure);
        return figure;
    }
}
