package dev.stampede.cli.bench;

import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.report.ReportFile;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.BuyerPool;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        sortOptions = false,
        description = "Measures a throwaway shop. Exits 0 if every answer and audit is right, whatever the rates.")
public final class BenchCommand extends StampedeCommand {
    @Option(names = "--quick", description = "Short runs, taken once: about six minutes in all.")
    boolean quick;

    @Option(
            names = "--skip",
            split = ",",
            paramLabel = "PART",
            description = "Any of references, sold_out, new_tokens, open_loop, tokens_mode and visitors.")
    List<Bench.Part> skip = new ArrayList<>();

    @Option(names = "--topology", paramLabel = "NAME", description = "single (the default), sentinel or cluster.")
    Topology topology = Topology.SINGLE;

    @Option(names = "--buyers", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    int buyers = 20_000;

    @Option(names = "--report", paramLabel = "FILE", description = "Default: ${DEFAULT-VALUE}.")
    Path report = Path.of("bench.html");

    @Option(names = "--port", paramLabel = "N", description = "The shop's first of 80. Default: ${DEFAULT-VALUE}.")
    int port = 18_580;

    @Override
    public Integer call() throws IOException {
        // With fewer, the rate limiter would be what is measured.
        Failure.unlessBetween("--buyers", buyers, 5000, 200_000);
        var page = new ReportFile(report);
        var pace = quick ? new Bench.Pace(3, 15, 10, 1, 6000) : new Bench.Pace(5, 60, 30, 3, 20_000);
        var parts = EnumSet.allOf(Bench.Part.class);
        skip.forEach(parts::remove);
        int cores = Runtime.getRuntime().availableProcessors();
        String method = "Topology %s, %d processors, %d connections, %,d buyers, %d run(s) of each figure."
                .formatted(topology.label(), cores, BenchLoad.CONNECTIONS, buyers, pace.times());
        terminal().print(method);
        try (var throwaway = new ThrowawayShop(settings().launcher(), port, Map.of())) {
            long before = System.nanoTime();
            try (Shop shop = throwaway.up(topology, 1, terminal())) {
                Duration startUp = Duration.ofNanos(System.nanoTime() - before);
                before = System.nanoTime();
                List<Buyer> crowd = new BuyerPool(shop, throwaway.home().resolve("cli"), terminal()).take(buyers);
                Duration makingBuyers = Duration.ofNanos(System.nanoTime() - before);
                Crowd.warmUp();
                var bench = new Bench(new BenchLoad(throwaway, shop, crowd, terminal()), pace, this::print);
                bench.run(startUp, makingBuyers, parts);
                page.write(BenchPage.of(method, bench.figures(), bench.chartedRuns()));
            }
        }
        terminal().print("Every status and audit was right. The report is " + report);
        return 0;
    }

    private void print(Figure figure) {
        terminal()
                .print("%-40s %12s  %-16s %s".formatted(figure.name(), figure.value(), figure.range(), figure.ratio()));
    }
}
