package dev.stampede.cli;

import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.targets.MerchantCheck;
import dev.stampede.cli.targets.Shop;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check-merchant",
        description = "Has the running shop open, query and close a one-fen order at WeChat Pay,"
                + " or in demo mode at the sandbox. No money moves. Exits 0 if every step works.")
final class CheckMerchantCommand extends StampedeCommand.OnShop {
    @Option(names = "--h5", description = "Check H5, for phones, in place of Native. WeChat Pay grants it separately.")
    boolean h5;

    @Override
    public Integer call() {
        try (Shop shop = signIn()) {
            MerchantCheck check = shop.checkMerchant(h5 ? "h5" : "native");
            terminal().print("Trade " + check.tradeNumber() + ", for 1 fen");
            for (MerchantCheck.Step step : check.steps()) {
                terminal().print("  %-7s %-7s %s".formatted(step.name(), step.ok() ? "ok" : "FAILED", step.detail()));
            }
            if (check.ok()) {
                String caveat = "Only a real payment can try the notify URL and the APIv3 key.";
                terminal().print("The merchant's settings work. " + caveat);
            }
            return check.ok() ? 0 : 1;
        }
    }
}
