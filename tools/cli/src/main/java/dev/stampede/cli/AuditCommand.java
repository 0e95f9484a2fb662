package dev.stampede.cli;

import dev.stampede.cli.checker.DrawCheck;
import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.Shop;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "audit",
        description = "Asks the shop to account for every unit of its sales, and recomputes their draws."
                + " Exits 0 if all hold.")
final class AuditCommand extends StampedeCommand.OnShop {
    @Parameters(paramLabel = "SALE_ID", description = "Default: every sale that the shop lists.")
    List<String> saleIds = new ArrayList<>();

    @Option(names = "--json", description = "Print the audits as one JSON document.")
    boolean json;

    record Findings(boolean ok, List<Audit> audits, List<DrawCheck> draws) {}

    @Override
    public Integer call() {
        try (Shop shop = signIn()) {
            var audits = new ArrayList<Audit>();
            var draws = new ArrayList<DrawCheck>();
            for (String saleId : saleIds.isEmpty() ? shop.listedSaleIds() : saleIds) {
                audits.add(shop.audit(saleId, true));
                DrawCheck.of(shop.line(saleId))
                        .filter(DrawCheck::worthReporting)
                        .ifPresent(draws::add);
            }
            boolean ok = audits.stream().allMatch(Audit::ok) && draws.stream().allMatch(DrawCheck::ok);
            if (json) {
                terminal().printJson(new Findings(ok, audits, draws));
            } else if (audits.isEmpty()) {
                terminal().print("The shop lists no sales. To audit one that has ended, give its id.");
            } else {
                audits.forEach(audit -> terminal().print(audit.describe()));
                draws.forEach(draw -> terminal().print(draw.describe()));
            }
            return ok ? 0 : 1;
        }
    }
}
