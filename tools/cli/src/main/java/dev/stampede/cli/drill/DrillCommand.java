package dev.stampede.cli.drill;

import dev.stampede.cli.rush.RushDrill;
import dev.stampede.cli.rush.RushResult;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.soak.Soak;
import dev.stampede.cli.soak.SoakOptions;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.Safeguard;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
public final class DrillCommand implements Callable<Integer> {
    private static final int BUYERS = 200;

    @Parameters(paramLabel = "NAME", description = "Drills, or all, or soak. With none, they are listed.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "For the buyers, the random drill and the soak. Default: ${DEFAULT-VALUE}.")
    long seed = 1;

    @Option(
            names = "--without",
            paramLabel = "wait|aof",
            description = "Switch a safeguard off, to see a drill fail: wait for sentinel-lag, aof for kill-redis.")
    @Nullable
    Safeguard without;

    @Option(
            names = "--tries",
            paramLabel = "N",
            description = "Run a drill up to N times if its only breach is of a time limit. Default: ${DEFAULT-VALUE}.")
    int tries = 1;

    @Option(names = "--port", paramLabel = "N", description = "The shop's first of 80. Default: ${DEFAULT-VALUE}.")
    int port = 18_480;

    @Option(names = "--json", description = "Print the findings as one JSON list.")
    boolean json;

    @Mixin
    SoakOptions soak = new SoakOptions();

    private final Settings settings;
    private final Terminal terminal;

    public DrillCommand(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Failure.unlessBetween("--tries", tries, 1, 10);
        if (names.stream().anyMatch(name -> name.strip().equalsIgnoreCase(Soak.NAME))) {
            return runSoak();
        }
        soak.refuseIfGiven();
        if (names.isEmpty()) {
            terminal.print("%-20s %s".formatted(RushDrill.NAME, RushDrill.DESCRIPTION));
            Drills.available()
                    .forEach(drill -> terminal.print("%-20s %s".formatted(drill.name(), drill.description())));
            terminal.print("%-20s %s".formatted(RestoreDrill.NAME, RestoreDrill.DESCRIPTION));
            terminal.print("%-20s %s".formatted(Soak.NAME, Soak.DESCRIPTION));
            return 0;
        }
        var results = new ArrayList<DrillResult>();
        var byLayout = chosen().stream()
                .collect(Collectors.groupingBy(Drill::layout, LinkedHashMap::new, Collectors.toList()));
        for (var group : byLayout.entrySet()) {
            results.addAll(runOn(group.getKey(), group.getValue()));
        }
        if (isChosen(RestoreDrill.NAME)) {
            terminal.note("Starting a shop for the restore");
            results.add(RestoreDrill.runOnNewShop(settings.launcher(), port, terminal));
            show(DrillResult.HEADING + "\n" + results.getLast().describe());
        }
        List<RushResult> rushes = isChosen(RushDrill.NAME) ? runRush() : List.of();
        if (json) {
            terminal.printJson(Stream.concat(results.stream(), rushes.stream()).toList());
        }
        if (!rushes.isEmpty() && !rushes.getLast().holds()) {
            return 1;
        }
        var lastTries = results.stream().collect(Collectors.toMap(DrillResult::drill, it -> it, (_, later) -> later));
        return lastTries.values().stream().allMatch(DrillResult::holds) ? 0 : 1;
    }

    private int runSoak() throws IOException, InterruptedException {
        Failure.when(names.size() > 1, "soak runs alone, so name no other drill with it");
        Failure.when(tries != 1, "soak takes no --tries: it gives each of its time limits three tries by itself");
        var plan = soak.plan(seed, port, without);
        return new Soak(plan, settings.launcher(), terminal).run(json) ? 0 : 1;
    }

    private List<Drill> chosen() {
        for (String name : wantedNames()) {
            if (!List.of("all", RushDrill.NAME, RestoreDrill.NAME).contains(name)
                    && Drills.available().stream()
                            .noneMatch(drill -> drill.name().equals(name))) {
                throw new Failure("there is no drill called '" + name
                        + "'. ./stampede drill lists them, and ./stampede hosts drill those for several hosts.");
            }
        }
        return Drills.available().stream()
                .filter(drill -> isChosen(drill.name()))
                .toList();
    }

    private List<String> wantedNames() {
        return names.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).toList();
    }

    private boolean isChosen(String name) {
        return wantedNames().contains("all") || wantedNames().contains(name);
    }

    private List<RushResult> runRush() throws IOException, InterruptedException {
        terminal.note("Starting a shop for the payment rush");
        return RushDrill.runOnNewShop(settings.launcher(), port, tries, terminal, this::show);
    }

    private List<DrillResult> runOn(ThrowawayShop.Layout layout, List<Drill> drills)
            throws IOException, InterruptedException {
        terminal.note(
                "Starting a shop: topology %s, %d of each service".formatted(layout.topology(), layout.replicas()));
        var variables = new HashMap<>(Map.of("STAMPEDE_REHEARSAL", "0s"));
        if (without == Safeguard.WAIT) {
            variables.put("STAMPEDE_REDIS_COPIES", "0");
        }
        try (var throwaway = new ThrowawayShop(settings.launcher(), port, variables)) {
            var results = new ArrayList<DrillResult>();
            try {
                throwaway.up(layout);
                runAll(throwaway, drills, results);
            } finally {
                if (results.size() < drills.size() || !results.stream().allMatch(DrillResult::holds)) {
                    terminal.note("That shop's logs are in " + throwaway.keepLogs());
                }
            }
            return results;
        }
    }

    private void runAll(ThrowawayShop throwaway, List<Drill> drills, List<DrillResult> results)
            throws IOException, InterruptedException {
        try (Shop shop = Shop.signIn(throwaway.url(), Settings.DEMO_PASSWORD, terminal)) {
            var run = new DrillRun(throwaway, shop, shop.createTestBuyers(BUYERS), seed);
            show(DrillResult.HEADING);
            for (Drill drill : drills) {
                int tried = 0;
                do {
                    results.add(run.of(without == Safeguard.AOF ? withoutAof(drill) : drill));
                    show(results.getLast().describe());
                } while (++tried < tries && results.getLast().wasOnlySlow());
            }
        }
    }

    /** Stops the AOF just before the fault. That loses the last writes, as a power cut does without fsync on every write. */
    private static Drill withoutAof(Drill drill) {
        return new Drill(drill.name(), drill.layout(), drill.allowance(), drill.description(), faults -> {
            faults.throwaway().run("redis-cli", "config", "set", "appendonly", "no");
            faults.buyers().awaitPurchases();
            drill.fault().inject(faults);
        });
    }

    private void show(String row) {
        if (json) {
            terminal.note(row);
        } else {
            terminal.print(row);
        }
    }
}
