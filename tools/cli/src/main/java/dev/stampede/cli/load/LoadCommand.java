package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.report.ReportFile;
import dev.stampede.cli.report.Run;
import dev.stampede.cli.report.RunsPage;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        sortOptions = false,
        description = "Sends a crowd to a new sale, then checks its orders. Exits 0 if they are right.")
public final class LoadCommand implements Callable<Integer> {
    @Mixin
    PlanOptions options = new PlanOptions();

    @Option(names = "--url", paramLabel = "URL", description = Settings.URL_HELP)
    @Nullable
    String url;

    @Option(names = "--json", description = "Print the report as one JSON document.")
    boolean json;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write an HTML page with rate, latency and backlog over time.")
    @Nullable
    Path report;

    @Option(
            names = "--compare",
            paramLabel = "FILE",
            description = "With --report, show an earlier run beside this one. FILE is that run's --json output.")
    @Nullable
    Path compare;

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "Run no sale: write the buyers' tokens, one per line, to FILE, or to stdout for '-'.")
    @Nullable
    String tokens;

    private final Settings settings;
    private final Terminal terminal;

    public LoadCommand(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        // Everything that can be wrong with the flags is found before the run, not after it.
        refuseMixedModes();
        Plan plan = options.plan();
        LinePlan linePlan = options.line ? LinePlan.of(plan, options.bots, options.startsIn) : null;
        ReportFile page = report == null ? null : new ReportFile(report);
        List<Run> runs = new ArrayList<>(compare == null ? List.of() : List.of(Run.read(compare)));

        try (Shop shop = Shop.signIn(settings.url(url), settings.adminPassword(), terminal)) {
            List<Buyer> buyers = new BuyerPool(shop, settings.home(), terminal).take(plan.buyers());
            if (tokens != null) {
                export(buyers, tokens);
                return 0;
            }
            Crowd.warmUp();
            Result result = run(shop, plan, linePlan, buyers);
            if (json) {
                terminal.printJson(result);
            } else {
                terminal.print(result.describe());
            }
            if (page != null) {
                runs.add(Run.of("This run", result));
                page.write(RunsPage.of(runs));
                terminal.note("Wrote the report to " + report);
            }
            return result.ok() ? 0 : 1;
        }
    }

    private Result run(Shop shop, Plan plan, @Nullable LinePlan linePlan, List<Buyer> buyers)
            throws InterruptedException {
        if (linePlan != null) {
            return new LineRun(shop, linePlan, buyers, terminal).run();
        }
        if (options.findLimit) {
            return new LimitRun(shop, options.limitPlan(), terminal).with(buyers);
        }
        return new LoadRun(shop, plan, terminal, terminal::note).with(buyers);
    }

    private void refuseMixedModes() {
        Failure.when(compare != null && report == null, "--compare needs --report");
        Failure.when(options.line && report != null, "--line measures no rates, so it takes no --report");
        if (tokens != null) {
            Failure.when(options.line, "--tokens runs no sale, so there is none for --line");
            Failure.when(json, "--tokens runs no sale, so there is no report for --json");
            Failure.when(report != null, "--tokens runs no sale, so there is nothing for --report");
            Failure.when(options.pay != null, "--tokens runs no sale, so there is nothing for --pay to pay");
            Failure.when(options.isTimed(), "--tokens runs no sale, so it takes no --duration, --ramp or --find-limit");
        }
    }

    private void export(List<Buyer> buyers, String file) {
        if (file.equals("-")) {
            buyers.forEach(buyer -> terminal.print(buyer.token()));
            return;
        }
        try {
            new TokenFile(Path.of(file)).write(buyers);
            terminal.note("Wrote %,d tokens to %s".formatted(buyers.size(), file));
        } catch (IOException e) {
            throw new Failure("could not write the tokens: " + e);
        }
    }
}
