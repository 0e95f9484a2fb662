package dev.stampede.cli.drill;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.fault.Relay;
import dev.stampede.cli.fault.ShopLinks;
import dev.stampede.cli.history.History;
import dev.stampede.cli.report.DrillReport;
import dev.stampede.cli.report.FaultDrillReport;
import dev.stampede.cli.report.Proof;
import dev.stampede.cli.report.Report;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "drill",
        sortOptions = false,
        description =
                "Starts a throwaway shop, breaks it under a crowd, and checks its promises. Exits 0 if they hold.")
public final class DrillCommand extends StampedeCommand {
    @Parameters(paramLabel = "NAME", description = "Drills, or all, or soak. With none, they are listed.")
    List<String> names = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "For the buyers and for random faults. Default: 1.")
    long seed = 1;

    @Option(
            names = "--without",
            paramLabel = "wait|aof",
            description = "Switch a safeguard off, to see a drill fail: wait for sentinel-lag, aof for kill-redis.")
    @Nullable
    Safeguard without;

    @Option(names = "--tries", paramLabel = "N", description = "Tries for a drill that is only too slow. Default: 1.")
    int tries = 1;

    @Option(names = "--port", paramLabel = "N", description = "The shop's first of 80. Default: ${DEFAULT-VALUE}.")
    int port = 18_480;

    @Option(names = "--json", description = "Print the findings as one JSON list.")
    boolean json;

    @Mixin
    SoakOptions soak = new SoakOptions();

    /** One element of {@code --json}. */
    record Result(@JsonUnwrapped DrillReport report, List<Proof> proofs) {}

    private final List<Result> results = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Failure.unlessBetween("--tries", tries, 1, 10);
        Failure.unlessBetween("--port", port, 1024, 65_000);
        List<Drill> drills = chosen();
        if (names.isEmpty()) {
            Drills.available().forEach(drill -> terminal().print(Report.row(drill.name(), " " + drill.description())));
            terminal().print(Report.row(Soak.NAME, " " + Soak.DESCRIPTION));
            return 0;
        }
        boolean allHold = true;
        for (List<Drill> group : drills.stream()
                .collect(groupingBy(Drill::layout, LinkedHashMap::new, toList()))
                .values()) {
            allHold &= runOnOneShop(group);
        }
        if (json) {
            terminal().printJson(results);
        }
        return allHold ? 0 : 1;
    }

    private List<Drill> chosen() {
        List<String> wanted = names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .toList();
        if (wanted.contains(Soak.NAME)) {
            Failure.when(names.size() > 1, "soak runs alone, so name no other drill with it");
            Failure.when(tries != 1, "soak takes no --tries: it gives each of its time limits three tries by itself");
            return List.of(soak.drill(without));
        }
        Failure.when(soak.areGiven(), "--minutes, --topology and --buyers are only for ./stampede drill soak");
        List<String> known = Drills.available().stream().map(Drill::name).toList();
        for (String name : wanted) {
            String where = "./stampede drill lists them, and ./stampede hosts drill those for several hosts.";
            Failure.when(
                    !name.equals("all") && !known.contains(name), "there is no drill called '" + name + "'. " + where);
        }
        return Drills.available().stream()
                .filter(it -> wanted.contains("all") || wanted.contains(it.name()))
                .toList();
    }

    /** True if every drill holds. Otherwise the shop's logs are kept. */
    private boolean runOnOneShop(List<Drill> drills) throws IOException {
        Drill.Layout layout = drills.getFirst().layout();
        terminal().note("Starting a shop for " + layout.label());
        try (var relay = new Relay();
                var throwaway = new ThrowawayShop(settings().launcher(), port, settingsOf(layout, relay))) {
            int held = 0;
            try (Shop shop = throwaway.up(layout.topology(), layout.replicas(), terminal())) {
                for (Drill drill : drills) {
                    DrillReport report;
                    int tried = 0;
                    do {
                        var history = new History(Duration.ZERO);
                        report = runOnce(
                                new Drill.Run(drill, throwaway, shop, relay, history, seed, without, terminal()));
                    } while (++tried < tries && report.wasOnlySlow());
                    held += report.ok() ? 1 : 0;
                }
            } finally {
                if (held < drills.size()) {
                    terminal()
                            .note("That shop's logs, and every request in history.txt, are in " + throwaway.keepLogs());
                    terminal().note("The same command gives the same faults again; its seed is " + seed + ".");
                }
            }
            return held == drills.size();
        }
    }

    private DrillReport runOnce(Drill.Run run) throws IOException {
        DrillReport report = null;
        try {
            report = run.drill().scenario().apply(run);
        } finally {
            // The history is wanted also if the drill could not finish, as when the shop does not recover.
            if (report == null || !report.ok()) {
                Path file = run.throwaway().home().resolve("logs/history.txt");
                Files.write(
                        file, Proof.wholeTimeline(run.history()), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            }
        }
        Consumer<String> show = json ? terminal()::note : terminal()::print;
        if (report instanceof FaultDrillReport
                && (results.isEmpty() || !results.getLast().proofs().isEmpty())) {
            show.accept(FaultDrillReport.HEADING);
        }
        results.add(new Result(report, Proof.of(report.breaches(), run.history())));
        show.accept(report.describe());
        results.getLast().proofs().forEach(proof -> show.accept(proof.describe()));
        return report;
    }

    private Map<String, String> settingsOf(Drill.Layout layout, Relay relay) throws IOException {
        var settings = new HashMap<>(layout.settings());
        if (layout.relayed()) {
            settings.put("STAMPEDE_LINKS", ShopLinks.listen(relay, layout.topology(), port));
        }
        if (without == Safeguard.WAIT) {
            settings.put("STAMPEDE_REDIS_COPIES", "0");
        }
        return settings;
    }
}
