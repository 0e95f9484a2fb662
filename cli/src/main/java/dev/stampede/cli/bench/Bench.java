package dev.stampede.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.ceiling.CeilingCommand;
import dev.stampede.cli.rig.Rig;
import dev.stampede.cli.shop.Shop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.netty.DisposableServer;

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

    private interface Run {
        double measure(int turn) throws InterruptedException;
    }

    /** Sales are opened for this many purchases a second. */
    private static final int MOST_ACCEPTED = 25_000;

    private final List<Figure> figures = new ArrayList<>();
    private final Rig rig;
    private final Shop shop;
    private final Wrk wrk;
    private final Gauges gauges;
    private final Pace pace;
    private final int buyers;
    private final Consumer<Figure> onFigure;
    private @Nullable Figure ceiling;

    Bench(Rig rig, Shop shop, Wrk wrk, Pace pace, int buyers, Consumer<Figure> onFigure) {
        this.rig = rig;
        this.shop = shop;
        this.wrk = wrk;
        this.gauges = new Gauges(rig);
        this.pace = pace;
        this.buyers = buyers;
        this.onFigure = onFigure;
    }

    List<Figure> run(Duration startUp, Set<Part> parts) throws InterruptedException {
        note("Ready after up", "s", List.of(startUp.toMillis() / 1000.0), null);
        double cold = buy(wrk, 10, "counter").expecting(202).perSecond();
        var _ = buy(wrk, pace.warmUp(), "counter");
        note("Live heaps, once warm", "MiB", List.of(gauges.liveHeapMebibytes()), null);
        if (parts.contains(Part.REFERENCES)) {
            references();
        }
        Figure warm = sustained();
        note("Accepted, the first 10 s after up", Figure.RATE, List.of(cold), warm);
        note("Live heaps, after that", "MiB", List.of(gauges.liveHeapMebibytes()), null);
        if (parts.contains(Part.SOLD_OUT)) {
            soldOut(parts.contains(Part.NEW_TOKENS));
        }
        if (parts.contains(Part.NEW_TOKENS)) {
            rate(
                    "Accepted, every token new",
                    ceiling,
                    turn -> buy(wrk.withNewTokens(40 + 8 * turn), pace.brief(), "counter")
                            .expecting(202)
                            .perSecond());
        }
        if (parts.contains(Part.TOKENS_MODE)) {
            rate(
                    "Accepted, stock as tokens",
                    warm,
                    _ -> buy(wrk, 2 * pace.brief(), "tokens").expecting(202).perSecond());
        }
        if (parts.contains(Part.OPEN_LOOP)) {
            openLoop(warm);
        }
        note("Resident memory of the shop", "MiB", List.of(gauges.residentMebibytes()), null);
        return figures;
    }

    private void references() throws InterruptedException {
        DisposableServer bare = CeilingCommand.listen(0);
        var _ = wrk.run(bare.port(), 3 * pace.brief(), List.of("1"));
        ceiling = rate(
                "Ceiling",
                null,
                _ -> wrk.run(bare.port(), pace.brief(), List.of("1"))
                        .expecting(409)
                        .perSecond());
        bare.disposeNow();
        try (var textbook = new Textbook(rig)) {
            var _ = wrk.run(textbook.port(), pace.brief(), List.of("1"));
            rate(
                    "Textbook",
                    ceiling,
                    _ -> wrk.run(textbook.port(), pace.brief(), List.of("1"))
                            .expecting(202)
                            .perSecond());
        }
    }

    private Figure sustained() throws InterruptedException {
        var backlogs = new ArrayList<Double>();
        var micros = new TreeMap<String, List<Double>>();
        Figure accepted = rate("Accepted and stored", ceiling, _ -> {
            Sales sales = open(pace.sustained(), "counter");
            var before = gauges.cpu();
            var crowd = CompletableFuture.supplyAsync(
                    () -> wrk.run(port(), pace.sustained(), sales.ids()), Thread::startVirtualThread);
            double backlog = 0;
            while (!crowd.isDone()) {
                backlog = Math.max(backlog, gauges.backlog());
                Thread.sleep(1000);
            }
            Wrk.Result result = crowd.join().expecting(202);
            gauges.cpu()
                    .forEach((name, time) -> micros.computeIfAbsent(name, _ -> new ArrayList<>())
                            .add(time.minus(requireNonNull(before.get(name))).toNanos() / 1000.0 / result.count(202)));
            backlogs.add(backlog / result.perSecond());
            sales.checkAndClose(result.count(202), wrk.connections());
            return result.perSecond();
        });
        note(
                "Its last run",
                Figure.RATE,
                List.of(accepted.samples().getLast()),
                new Figure("its first", Figure.RATE, accepted.samples().subList(0, 1), null));
        note("Its longest backlog", "s", backlogs, null);
        Stream.of("gateway", "seckill", "redis", "order", "mysql")
                .forEach(name -> note("Processor per purchase: " + name, "µs", requireNonNull(micros.get(name)), null));
        return accepted;
    }

    private void soldOut(boolean newTokensToo) throws InterruptedException {
        int stock = 10;
        Sales sales = Sales.open(rig, shop, 5, stock, "counter");
        for (String id : sales.ids()) {
            var _ = wrk.run(port(), pace.brief() / 2 + 1, List.of(id));
        }
        rate(
                "Sold out",
                ceiling,
                _ -> wrk.run(port(), pace.brief(), sales.ids()).expecting(409).perSecond());
        if (newTokensToo) {
            rate(
                    "Sold out, every token new",
                    ceiling,
                    turn -> wrk.withNewTokens(1 + 13 * turn)
                            .run(port(), pace.brief(), sales.ids())
                            .expecting(409)
                            .perSecond());
        }
        sales.checkAndClose((long) stock * sales.ids().size(), 0);
    }

    private void openLoop(Figure peak) throws InterruptedException {
        Wrk half = wrk.openLoop(peak.median() / 2, 1000);
        repeat(
                "p99 at half that rate, open loop",
                "ms",
                null,
                _ -> buy(half, 2 * pace.brief(), "counter").expecting(202).p99Millis());
        overload("the stored rate", peak);
        // For a while the shop accepts more than it stores, and more connections make larger batches.
        Figure burst = rate(
                "Accepted, with 1,000 connections",
                peak,
                _ -> buy(wrk.withConnections(1000), 2 * pace.brief(), "counter")
                        .expecting(202, 503)
                        .perSecond(202));
        overload("that", burst);
    }

    private void overload(String ofWhat, Figure capacity) throws InterruptedException {
        var results = new ArrayList<Wrk.Result>();
        rate("Accepted, offered twice " + ofWhat, capacity, _ -> {
            results.add(buy(wrk.openLoop(capacity.median() * 2, 4000), 2 * pace.brief(), "counter")
                    .expecting(202, 503));
            return results.getLast().perSecond(202);
        });
        note(
                "Refused meanwhile",
                Figure.RATE,
                results.stream().map(result -> result.perSecond(503)).toList(),
                capacity);
        note(
                "p99 of all answers meanwhile",
                "ms",
                results.stream().map(Wrk.Result::p99Millis).toList(),
                null);
    }

    private Wrk.Result buy(Wrk crowd, int seconds, String stockMode) throws InterruptedException {
        Sales sales = open(seconds, stockMode);
        Wrk.Result result = crowd.run(port(), seconds, sales.ids());
        sales.checkAndClose(result.count(202), crowd.connections());
        return result;
    }

    private Sales open(int seconds, String stockMode) {
        return Sales.open(rig, shop, Math.ceilDiv(seconds * MOST_ACCEPTED, buyers), buyers, stockMode);
    }

    private int port() {
        return rig.url().getPort();
    }

    private Figure rate(String name, @Nullable Figure of, Run run) throws InterruptedException {
        return repeat(name, Figure.RATE, of, run);
    }

    private Figure repeat(String name, String unit, @Nullable Figure of, Run run) throws InterruptedException {
        var samples = new ArrayList<Double>();
        for (int turn = 0; turn < pace.times(); turn++) {
            samples.add(run.measure(turn));
        }
        return note(name, unit, samples, of);
    }

    private Figure note(String name, String unit, List<Double> samples, @Nullable Figure of) {
        figures.add(new Figure(name, unit, samples, of));
        onFigure.accept(figures.getLast());
        return figures.getLast();
    }
}
