package dev.stampede.cli.merchant;

import dev.stampede.cli.shop.MerchantCheck;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check-merchant",
        description =
                "Has the running shop open, query and close a one-fen order at WeChat Pay, or in demo mode at the sandbox."
                        + " No money moves. Exits 0 if every step works.")
public final class CheckMerchantCommand implements Callable<Integer> {
    @Option(
            names = "--h5",
            description = "Check H5, which phones pay by, in place of Native. WeChat Pay grants it separately.")
    boolean h5;

    @Option(names = "--url", paramLabel = "URL", description = Settings.URL_HELP)
    @Nullable
    String url;

    private final Settings settings;
    private final Terminal terminal;

    public CheckMerchantCommand(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (Shop shop = Shop.signIn(settings.url(url), settings.adminPassword(), terminal)) {
            MerchantCheck check = shop.checkMerchant(h5 ? "h5" : "native");
            terminal.print("Trade " + check.tradeNumber() + ", for 1 fen");
            check.steps()
                    .forEach(step -> terminal.print(
                            "  %-7s %-7s %s".formatted(step.name(), step.ok() ? "ok" : "FAILED", step.detail())));
            if (check.ok()) {
                terminal.print(
                        "The merchant's settings work. Only a real payment can try the notify URL and the APIv3 key.");
            }
            return check.ok() ? 0 : 1;
        }
    }
}
