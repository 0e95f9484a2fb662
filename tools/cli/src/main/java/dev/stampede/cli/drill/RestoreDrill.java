package dev.stampede.cli.drill;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.shop.Phone;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.ThrowawayShop;
import dev.stampede.cli.throwaway.Waiting;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Backs a shop up under a crowd, lets it go on, and restores it. The payment provider remembers what the shop forgets. */
record RestoreDrill(ThrowawayShop throwaway, Shop shop, Http http, Phone phone) {
    static final String NAME = "restore";
    static final String DESCRIPTION = "a backup is made under a crowd, and restored after more sales and payments";

    private static final Duration HOUR = Duration.ofHours(1);
    private static final int STOCK = 1_000_000;

    static DrillResult runOnNewShop(Path launcher, int port, Terminal terminal)
            throws IOException, InterruptedException {
        try (var throwaway = new ThrowawayShop(launcher, port, Map.of("STAMPEDE_REHEARSAL", "0s"))) {
            throwaway.up(new ThrowawayShop.Layout("single", 1));
            try (Shop shop = Shop.signIn(throwaway.url(), Settings.DEMO_PASSWORD, terminal);
                    var http = new Http(throwaway.url(), 2)) {
                return new RestoreDrill(throwaway, shop, http, new Phone(http, terminal)).run();
            }
        }
    }

    private DrillResult run() throws IOException, InterruptedException {
        Path backup = Files.createTempFile("stampede-backup-", ".sql.gz");
        backup.toFile().deleteOnExit();
        Files.delete(backup);
        List<String> tokens = shop.createTestBuyers(200);
        String buyer = tokens.getFirst();
        String sale = openSale();
        String paidLater = buy(sale, buyer);
        Set<String> storedBefore;
        var history = new BuyerHistory();
        try (var buyers = new Buyers(throwaway.url(), tokens, sale, openSale(), history, new Random(1))) {
            buyers.awaitPurchases();
            storedBefore = ShopRecords.ordersOf(throwaway, List.of(sale)).keySet();
            throwaway.run("backup", backup.toString());
        }
        phone.pay(paidLater, buyer);
        String laterSale = openSale();
        String laterBuyer = shop.createTestBuyers(1).getFirst();
        String laterOrder = buy(laterSale, laterBuyer);
        phone.pay(laterOrder, laterBuyer);

        long startNanos = System.nanoTime();
        throwaway.run("restore", backup.toString());
        double seconds = Math.round((System.nanoTime() - startNanos) / 1e8) / 10.0;

        var breaches = new TreeSet<String>();
        BiConsumer<Boolean, String> breachUnless = (holds, what) -> {
            if (!holds) {
                breaches.add(what);
            }
        };
        // The poller asks the provider about every order that was unpaid in the backup.
        var _ = Waiting.eventually(() -> unmatchedPayments(sale, history, paidLater) == 0
                && shop.auditWithoutProvider(sale).settled());
        Map<String, ShopRecords.Order> orders = ShopRecords.ordersOf(throwaway, List.of(sale));
        long missing =
                storedBefore.stream().filter(id -> !orders.containsKey(id)).count();
        long unaccounted = STOCK
                - shop.auditWithoutProvider(sale).available()
                - orders.values().stream().filter(ShopRecords.Order::isLive).count();
        long unmatched = unmatchedPayments(sale, history, paidLater);
        breachUnless.accept(missing == 0, "an order from before the backup is gone");
        breachUnless.accept(unaccounted == 0, "the stock does not add up");
        breachUnless.accept(unmatched == 0, "a payment for an order of the backup was not found");
        breachUnless.accept(
                Waiting.eventually(() -> purchase(laterSale, buyer).status() == 404),
                "a sale from after the backup still answers");
        breachUnless.accept(shop.transaction(laterOrder).keptCents() > 0, "the provider's records were rolled back");
        breachUnless.accept(Long.parseLong(openSale()) > Long.parseLong(laterSale), "a sale's id was used again");
        breachUnless.accept(
                shop.recognises(shop.createTestBuyers(1).getFirst()) && !shop.recognises(laterBuyer),
                "an account's id was used again");
        breachUnless.accept(
                Waiting.eventually(() -> purchase(sale, buyer).succeeded()), "the restored sale does not sell");
        return new DrillResult(
                NAME,
                storedBefore.size(),
                Math.max(-unaccounted, 0),
                Math.max(unaccounted, 0),
                missing,
                unmatched,
                seconds,
                0,
                List.copyOf(breaches));
    }

    /** Orders that the shop has, and that were paid at the provider but are not paid in the shop. */
    private long unmatchedPayments(String sale, BuyerHistory history, String paidLater) {
        return ShopRecords.ordersOf(throwaway, List.of(sale)).entrySet().stream()
                .filter(order -> order.getKey().equals(paidLater) || history.paid.contains(order.getKey()))
                .filter(order -> !order.getValue().isPaid())
                .count();
    }

    private String openSale() {
        return shop.openSale(shop.offSaleProduct("Drill"), STOCK, "counter", 1000, HOUR, HOUR);
    }

    private String buy(String sale, String token) throws InterruptedException {
        String key = UUID.randomUUID().toString();
        Waiting.until("a purchase", () -> purchase(sale, token, key).succeeded());
        return purchase(sale, token, key).id();
    }

    private Reply purchase(String sale, String token) {
        return purchase(sale, token, UUID.randomUUID().toString());
    }

    private Reply purchase(String sale, String token, String key) {
        return http.send(
                HttpMethod.POST,
                "/api/sales/" + sale + "/purchases",
                Map.of("Authorization", "Bearer " + token, "Idempotency-Key", key),
                null);
    }
}
