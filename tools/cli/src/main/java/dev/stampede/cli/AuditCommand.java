package dev.stampede.cli.audit;

import dev.stampede.cli.draw.DrawCheck;
import dev.stampede.cli.draw.Seed;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Asks the shop to account for every unit of its sales, and recomputes their draws."
                + " Exits 0 if all hold.")
public final class AuditCommand implements Callable<Integer> {
    @Parameters(paramLabel = "SALE_ID", description = "Default: every sale that the shop lists.")
    List<String> saleIds = new ArrayList<>();

    @Option(names = "--url", paramLabel = "URL", description = Settings.URL_HELP)
    @Nullable
    String url;

    @Option(names = "--json", description = "Print the audits as one JSON document.")
    boolean json;

    private final Settings settings;
    private final Terminal terminal;

    record Report(boolean ok, List<Audit> audits, List<DrawCheck> draws) {}

    public AuditCommand(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        try (Shop shop = Shop.signIn(settings.url(url), settings.adminPassword(), terminal)) {
            List<String> sales = saleIds.isEmpty() ? shop.listedSaleIds() : saleIds;
            List<Audit> audits = sales.stream().map(shop::audit).toList();
            List<DrawCheck> draws = sales.stream()
                    .flatMap(saleId -> checkDraw(shop, saleId).stream())
                    .toList();
            boolean ok = audits.stream().allMatch(Audit::ok) && draws.stream().allMatch(DrawCheck::ok);
            if (json) {
                terminal.printJson(new Report(ok, audits, draws));
            } else if (audits.isEmpty()) {
                terminal.print("The shop lists no sales. To audit one that has ended, give its id.");
            } else {
                audits.forEach(audit -> terminal.print(audit.describe()));
                draws.forEach(draw -> terminal.print(draw.describe()));
            }
            return ok ? 0 : 1;
        }
    }

    /** Empty for a sale that has not started, or had no line. */
    private static Optional<DrawCheck> checkDraw(Shop shop, String saleId) {
        Sale sale = shop.sale(saleId);
        return Optional.ofNullable(sale.seed())
                .map(seed -> DrawCheck.of(sale, new Seed(seed), shop.draw(saleId)))
                .filter(DrawCheck::worthReporting);
    }
}
