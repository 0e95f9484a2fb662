package dev.stampede.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.load.VisitorsRun;
import dev.stampede.cli.report.VisitorsReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.BuyerPool;
import dev.stampede.cli.targets.Shop;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** One crowd of the control room. {@link CrowdRunner} starts it, and names a fault on each line of its standard input. */
@Command(
        name = "crowd",
        hidden = true,
        description = "Sends visitors as 'load' does, and injects the faults that it is told.")
public final class CrowdCommand extends StampedeCommand.OnShop {

    @Option(names = "--visitors", required = true)
    int visitors;

    @Option(names = "--stock", required = true)
    int stock;

    @Option(names = "--arrive-over", paramLabel = "SECONDS", required = true)
    int arriveOver;

    @Option(names = "--click-within", paramLabel = "SECONDS")
    long clickWithin = VisitorsRun.RUSH.toSeconds();

    @Mixin
    ShopParts parts = new ShopParts();

    @Override
    public Integer call() {
        var run = new VisitorsRun(
                visitors, stock, "counter", Duration.ofSeconds(arriveOver), Duration.ofSeconds(clickWithin));
        var watcher = new CrowdWatcher(
                parts, run.clickWithin(), new BufferedReader(new InputStreamReader(System.in, UTF_8)), terminal());
        try (Shop shop = signIn()) {
            List<Buyer> buyers = new BuyerPool(shop, settings().home(), terminal()).take(visitors);
            VisitorsReport report = run.run(shop, buyers, terminal(), watcher);
            watcher.finish(report);
            terminal().note(report.describe());
            return report.ok() ? 0 : 1;
        }
    }
}
