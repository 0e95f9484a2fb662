package dev.stampede.cli.drill;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.checker.MoneyCheck;
import dev.stampede.cli.checker.Promise;
import dev.stampede.cli.checker.StockCheck;
import dev.stampede.cli.crowd.DrillCrowd;
import dev.stampede.cli.crowd.ScriptedCrowd;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.report.DrillReport;
import dev.stampede.cli.report.FaultDrillReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.Sales;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Backs a shop up under a crowd, lets it go on, and restores it. The payment provider remembers what the shop forgets. */
record RestoreDrill(Drill.Run run, Shop shop, Sales sales, List<Breach> breaches) {
    static final Drill DRILL = new Drill(
            "restore",
            "a backup is made under a crowd, and restored after more sales and payments",
            new Drill.Layout("the restore", Topology.SINGLE, 1, false),
            run -> new RestoreDrill(run, run.shop(), new Sales(run.shop()), new ArrayList<>()).backUpAndRestore());

    private DrillReport backUpAndRestore() {
        String backup = run.throwaway().home().resolve("logs/backup.sql.gz").toString();
        List<Buyer> buyers = shop.createBuyers(FaultDrill.BUYERS);
        SaleTerms sale = openSale();
        try (ScriptedCrowd crowd = run.crowd(DrillCrowd.AT_ONCE, Retry.QUICKLY)) {
            Client buyer = crowd.clientOf(buyers.getFirst());
            String paidLater = buyer.buy(sale.id(), 1).id();
            new DrillCrowd(crowd, buyers, sale.id(), openSale().id()).start(run.seed());
            run.history().awaitPurchases(sale.id());
            List<String> storedBefore =
                    shop.orders("&saleId=" + sale.id()).stream().map(Order::id).toList();
            run.throwaway().run("backup", backup);
            crowd.finish();

            SaleTerms laterSale = openSale();
            Buyer laterBuyer = shop.createBuyers(1).getFirst();
            String laterOrder =
                    crowd.clientOf(laterBuyer).buy(laterSale.id(), 1).id();
            run.reader(null).awaitRest(sales.all());
            buyer.pay(paidLater);
            crowd.clientOf(laterBuyer).pay(laterOrder);

            long startedAt = run.history().now();
            run.throwaway().run("restore", backup);
            long millis = run.history().now() - startedAt;
            run.history().add(new InjectedFault(startedAt, startedAt + millis, "restore", "the backup is restored"));

            ShopRecords records = checkRecords(sale, storedBefore);
            require(
                    Waiting.eventually(() -> buyer.buy(laterSale.id(), 1).status() == 404),
                    "a sale from after the backup still answers");
            require(shop.transaction(laterOrder).keptCents() > 0, "the provider's records were rolled back");
            require(Long.parseLong(openSale().id()) > Long.parseLong(laterSale.id()), "a sale's id was used again");
            require(
                    shop.recognises(shop.createBuyers(1).getFirst()) && !shop.recognises(laterBuyer),
                    "an account's id was used again");
            require(buyer.buy(sale.id(), 1).succeeded(), "the restored sale does not sell");
            return FaultDrillReport.of(DRILL.name(), storedBefore, records, millis, 0, breaches);
        }
    }

    private ShopRecords checkRecords(SaleTerms sale, List<String> storedBefore) {
        // The poller asks the provider about every order that was unpaid in the backup.
        Predicate<ShopRecords> moneyIsFound = it -> unmatchedMoney(it).isEmpty();
        ShopRecords records = run.reader(null).readWhen(List.of(sale), Duration.ofMinutes(1), moneyIsFound);
        breaches.addAll(unmatchedMoney(records));
        new StockCheck(run.history(), records, breaches).run();
        for (String id : storedBefore) {
            if (!records.orders().containsKey(id)) {
                breaches.add(
                        new Breach(Promise.ACCEPTED_IS_KEPT, "order " + id + " from before the backup is gone", id));
            }
        }
        return records;
    }

    private List<Breach> unmatchedMoney(ShopRecords records) {
        var check = new MoneyCheck(run.history(), records, new ArrayList<>());
        check.checkStoredOrders();
        return check.breaches();
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            breaches.add(new Breach(Promise.ANSWERS_ARE_TRUE, otherwise));
        }
    }

    private SaleTerms openSale() {
        return sales.open(shop.offSaleProduct("Drill"), 1_000_000, "counter", 1000);
    }
}
