package dev.stampede.cli.load;

import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "load",
        sortOptions = false,
        description = "Sends a crowd to a new sale, then checks its orders. Exits 0 if they are right.")
public final class LoadCommand implements Callable<Integer> {
    @Option(names = "--buyers", paramLabel = "N", description = "Each tries once per sale. Default: ${DEFAULT-VALUE}.")
    int buyers = 20_000;

    @Option(names = "--stock", paramLabel = "N", description = "Units in each sale. Default: ${DEFAULT-VALUE}.")
    int stock = 1000;

    @Option(names = "--sales", paramLabel = "N", description = "Sales open at once. Default: ${DEFAULT-VALUE}.")
    int sales = 1;

    @Option(names = "--stock-mode", paramLabel = "MODE", description = "counter (the default) or tokens.")
    String stockMode = "counter";

    @Option(
            names = "--connections",
            paramLabel = "N",
            description = "Purchases under way at once. Default: ${DEFAULT-VALUE}.")
    int connections = 64;

    @Option(
            names = "--rate",
            paramLabel = "N",
            description = "Purchases per second on a fixed schedule; falling behind it counts as latency."
                    + " Default: as fast as the shop answers.")
    @Nullable
    Integer rate;

    @Option(
            names = "--pay",
            paramLabel = "SHARE",
            description = "This share of the winners pays, such as 0.8 or 80%%, and the other orders expire."
                    + " Default: nobody pays and nothing expires.")
    @Nullable
    String pay;

    @Option(
            names = "--pay-within",
            paramLabel = "SECONDS",
            description = "How long an order stays payable, with --pay. Default: enough for the number of payers.")
    @Nullable
    Integer payWithin;

    @Option(
            names = "--line",
            description = "Run a race and then a sale with a line, and show what the bots win in each.")
    boolean line;

    @Option(
            names = "--bots",
            paramLabel = "SHARE",
            description = "With --line, this share of the buyers comes first and repeats each purchase 100 times."
                    + " Default: " + LinePlan.DEFAULT_BOTS + ".")
    @Nullable
    String bots;

    @Option(
            names = "--starts-in",
            paramLabel = "SECONDS",
            description = "With --line, the time to join before the start. Default: from how long the race took.")
    @Nullable
    Integer startsIn;

    @Option(names = "--url", paramLabel = "URL", description = Settings.URL_HELP)
    @Nullable
    String url;

    @Option(names = "--json", description = "Print the report as one JSON document.")
    boolean json;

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
        refuseMixedModes();
        Plan plan = plan();
        LinePlan linePlan = line ? LinePlan.of(plan, bots, startsIn) : null;
        if (json && tokens != null) {
            throw new Failure("--tokens runs no sale, so there is no report for --json");
        }
        try (Shop shop = Shop.signIn(settings.url(url), settings.adminPassword(), terminal)) {
            List<Buyer> crowd = new BuyerPool(shop, settings.home(), terminal).take(plan.buyers());
            if (tokens != null) {
                export(crowd, tokens);
                return 0;
            }
            if (linePlan != null) {
                LineReport report = new LineRun(shop, linePlan, crowd, terminal).run();
                return finish(report, report.describe(), report.ok());
            }
            Report report = new LoadRun(shop, plan, terminal).with(crowd);
            return finish(report, report.describe(), report.ok());
        }
    }

    private int finish(Object report, String text, boolean ok) {
        if (json) {
            terminal.printJson(report);
        } else {
            terminal.print(text);
        }
        return ok ? 0 : 1;
    }

    private void refuseMixedModes() {
        refuseIf(!line && bots != null, "--bots needs --line");
        refuseIf(!line && startsIn != null, "--starts-in needs --line");
        refuseIf(line && sales != 1, "--line runs one race and one line, so it takes no --sales");
        refuseIf(line && rate != null, "--line has bots that keep to no schedule, so it takes no --rate");
        refuseIf(
                line && (pay != null || payWithin != null),
                "--line checks a draw in which no unit comes back, so it takes no --pay or --pay-within");
        refuseIf(line && tokens != null, "--tokens runs no sale, so there is none for --line");
    }

    private static void refuseIf(boolean refused, String reason) {
        if (refused) {
            throw new Failure(reason);
        }
    }

    private Plan plan() {
        var plan = new Plan(buyers, sales, stock, stockMode, connections, rate, null);
        if (pay == null && payWithin != null) {
            throw new Failure("--pay-within needs --pay. To let every order expire, give --pay 0.");
        }
        if (pay != null && tokens != null) {
            throw new Failure("--tokens runs no sale, so there is nothing for --pay to pay");
        }
        return pay == null ? plan : plan.paying(pay, payWithin);
    }

    private void export(List<Buyer> crowd, String file) {
        if (file.equals("-")) {
            crowd.forEach(buyer -> terminal.print(buyer.token()));
            return;
        }
        try {
            new TokenFile(Path.of(file)).write(crowd);
            terminal.note("Wrote %,d tokens to %s".formatted(crowd.size(), file));
        } catch (IOException e) {
            throw new Failure("could not write the tokens: " + e);
        }
    }
}
