package dev.stampede.cli.drill;

import dev.stampede.cli.rig.Rig;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "drill",
        sortOptions = false,
        description =
                "Starts a throwaway shop, breaks it under a crowd, and checks its promises. Exits 0 if they hold.")
public final class DrillCommand implements Callable<Integer> {
    enum Safeguard {
        WAIT,
        AOF
    }

    private static final int BUYERS = 200;

    @Parameters(paramLabel = "NAME", description = "Drills, or all. With none, they are listed.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "For the buyers and the random drill. Default: ${DEFAULT-VALUE}.")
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

    private final Settings settings;
    private final Terminal terminal;

    public DrillCommand(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Failure.unlessBetween("--tries", tries, 1, 10);
        if (names.isEmpty()) {
            Drills.ALL.forEach(drill -> terminal.print("%-20s %s".formatted(drill.name(), drill.description())));
            return 0;
        }
        var findings = new ArrayList<Findings>();
        var byShape =
                chosen().stream().collect(Collectors.groupingBy(Drill::shape, LinkedHashMap::new, Collectors.toList()));
        for (var group : byShape.entrySet()) {
            findings.addAll(runOn(group.getKey(), group.getValue()));
        }
        if (json) {
            terminal.printJson(findings);
        }
        var lastTries = findings.stream().collect(Collectors.toMap(Findings::drill, it -> it, (_, later) -> later));
        return lastTries.values().stream().allMatch(Findings::holds) ? 0 : 1;
    }

    private List<Drill> chosen() {
        var wanted = names.stream()
                .map(name -> name.strip().toLowerCase(Locale.ROOT))
                .toList();
        for (String name : wanted) {
            if (!name.equals("all")
                    && Drills.ALL.stream().noneMatch(drill -> drill.name().equals(name))) {
                throw new Failure("there is no drill called '" + name + "'. ./stampede drill lists them.");
            }
        }
        return Drills.ALL.stream()
                .filter(drill -> wanted.contains("all") || wanted.contains(drill.name()))
                .toList();
    }

    private List<Findings> runOn(Rig.Shape shape, List<Drill> drills) throws IOException, InterruptedException {
        terminal.note("Starting a shop: topology %s, %d of each service".formatted(shape.topology(), shape.replicas()));
        var variables = new HashMap<>(Map.of("STAMPEDE_REHEARSAL", "0s"));
        if (without == Safeguard.WAIT) {
            variables.put("STAMPEDE_REDIS_COPIES", "0");
        }
        try (var rig = new Rig(settings.launcher(), port, variables)) {
            var findings = new ArrayList<Findings>();
            try {
                rig.up(shape);
                runAll(rig, drills, findings);
            } finally {
                if (findings.size() < drills.size() || !findings.stream().allMatch(Findings::holds)) {
                    terminal.note("That shop's logs are in " + rig.keepLogs());
                }
            }
            return findings;
        }
    }

    private void runAll(Rig rig, List<Drill> drills, List<Findings> findings) throws IOException, InterruptedException {
        try (Shop shop = Shop.signIn(rig.url(), Settings.DEMO_PASSWORD, terminal)) {
            var run = new DrillRun(rig, shop, shop.createTestBuyers(BUYERS), seed);
            show(Findings.HEADING);
            for (Drill drill : drills) {
                int tried = 0;
                do {
                    findings.add(run.of(without == Safeguard.AOF ? withoutAof(drill) : drill));
                    show(findings.getLast().describe());
                } while (++tried < tries && findings.getLast().wasOnlySlow());
            }
        }
    }

    /** The file stays as it was a moment before the fault, as one that is synced now and then would after a power cut. */
    private static Drill withoutAof(Drill drill) {
        return new Drill(drill.name(), drill.shape(), drill.allowance(), drill.description(), on -> {
            on.rig().run("redis-cli", "config", "set", "appendonly", "no");
            on.buyers().awaitPurchases();
            drill.fault().inject(on);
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
