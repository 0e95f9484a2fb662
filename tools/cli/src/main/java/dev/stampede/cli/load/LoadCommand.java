package dev.stampede.cli.load;

import dev.stampede.cli.adapter.Adapter;
import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.report.Report;
import dev.stampede.cli.report.ReportFile;
import dev.stampede.cli.report.Run;
import dev.stampede.cli.report.RunsPage;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.BuyerPool;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        sortOptions = false,
        description = "Sends a crowd to a new sale, then checks its orders. Exits 0 if they are right.")
public final class LoadCommand extends StampedeCommand.OnShop {
    @Mixin
    PlanOptions options = new PlanOptions();

    @Option(
            names = "--adapter",
            paramLabel = "FILE",
            description = "Load another seckill, which this YAML file describes. Built in: plain, hmdp, stampede.")
    @Nullable
    String adapter;

    @Option(names = "--json", description = "Print the report as one JSON document.")
    boolean json;

    @Option(names = "--report", paramLabel = "FILE", description = "Also write an HTML page with the charts.")
    @Nullable
    Path report;

    @Option(names = "--compare", paramLabel = "FILE", description = "With --report: an earlier run's --json.")
    @Nullable
    Path compare;

    @Option(
            names = "--tokens",
            paramLabel = "FILE",
            description = "Run no sale: write the buyers' tokens, one per line, to FILE, or to stdout for '-'.")
    @Nullable
    String tokens;

    @Override
    public Integer call() {
        // Everything that can be wrong with the flags is found before the run, not after it.
        refuseMixedModes();
        Plan plan = options.plan();
        LineRun line = options.line ? options.lineRun() : null;
        VisitorsRun visitors = options.visitors == null ? null : options.visitorsRun();
        ReportFile page = report == null ? null : new ReportFile(report);
        List<Run> runs = new ArrayList<>(compare == null ? List.of() : List.of(Run.read(compare)));

        Report result;
        if (adapter != null) {
            result = runOnAnother(Adapter.read(adapter, settings().environment()), plan);
        } else {
            try (Shop shop = signIn()) {
                List<Buyer> buyers = new BuyerPool(shop, settings().home(), terminal())
                        .take(plan.size().buyers());
                if (tokens != null) {
                    export(buyers, tokens);
                    return 0;
                }
                result = visitors == null ? run(shop, plan, line, buyers) : visitors.run(shop, buyers, terminal());
            }
        }
        if (json) {
            terminal().printJson(result);
        } else {
            terminal().print(result.describe());
        }
        if (page != null) {
            runs.add(Run.of("This run", result));
            page.write(RunsPage.of(runs));
            terminal().note("Wrote the report to " + report);
        }
        return result.ok() ? 0 : 1;
    }

    private Report runOnAnother(Adapter described, Plan plan) {
        try (Target target = Target.connect(url(), described)) {
            Crowd.warmUp();
            terminal()
                    .note("Sending %,d buyers to %s. The report calls a win a 202."
                            .formatted(plan.size().buyers(), target.url()));
            return new AdapterRun(target, plan, target.newBuyers(plan.size().buyers()), terminal())
                    .run(Plan.SALE_LENGTH)
                    .report();
        }
    }

    private Report run(Shop shop, Plan plan, @Nullable LineRun line, List<Buyer> buyers) {
        Crowd.warmUp();
        if (line != null) {
            return line.run(shop, buyers, terminal());
        }
        if (options.findLimit) {
            return options.limitRun().run(shop, buyers, terminal());
        }
        return new LoadRun(shop, plan, buyers, terminal()).run(terminal()::note);
    }

    private void refuseMixedModes() {
        Failure.when(
                adapter != null
                        && (options.line
                                || options.findLimit
                                || options.visitors != null
                                || options.pay != null
                                || tokens != null
                                || !options.stockMode.equals("counter")),
                "--adapter sends the plain crowd, so it takes no --visitors, --line, --pay, --find-limit, --stock-mode or --tokens");
        Failure.when(compare != null && report == null, "--compare needs --report");
        Failure.when(options.line && report != null, "--line measures no rates, so it takes no --report");
        Failure.when(
                options.visitors != null && (report != null || tokens != null),
                "--visitors takes no --report or --tokens");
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
            buyers.forEach(buyer -> terminal().print(buyer.token()));
            return;
        }
        try {
            BuyerPool.writeTokens(Path.of(file), buyers);
            terminal().note("Wrote %,d tokens to %s".formatted(buyers.size(), file));
        } catch (IOException e) {
            throw new Failure("could not write the tokens: " + e);
        }
    }
}
