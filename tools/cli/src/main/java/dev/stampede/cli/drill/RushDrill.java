package dev.stampede.cli.rush;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.shop.Settings;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.throwaway.ThrowawayShop;
import dev.stampede.cli.throwaway.Waiting;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Compares 2,000 winners who ask for their payment codes at once with callers who take turns, before and after them. */
public record RushDrill(ThrowawayShop throwaway, Shop shop) {
    public static final String NAME = "payment-rush";
    public static final String DESCRIPTION = "2,000 winners ask for a payment code at once, beside another sale";

    private static final int WINNERS = 2000;
    private static final int TURN_TAKERS = 600;
    private static final int AT_A_TIME = 8;
    private static final Duration HOUR = Duration.ofHours(1);

    /** Returns the result of each try. It tries again only if the last try broke nothing but time limits. */
    public static List<RushResult> runOnNewShop(
            Path launcher, int port, int tries, Terminal terminal, Consumer<String> show)
            throws IOException, InterruptedException {
        var results = new ArrayList<RushResult>();
        try (var throwaway = new ThrowawayShop(launcher, port, Map.of())) {
            throwaway.up(new ThrowawayShop.Layout("single", 1));
            try (Shop shop = Shop.signIn(throwaway.url(), Settings.DEMO_PASSWORD, terminal)) {
                do {
                    results.add(new RushDrill(throwaway, shop).run());
                    show.accept(results.getLast().describe());
                } while (results.size() < tries && results.getLast().wasOnlySlow());
            }
            if (!results.getLast().holds()) {
                terminal.note("That shop's logs are in " + throwaway.keepLogs());
            }
        }
        return results;
    }

    private RushResult run() throws InterruptedException {
        List<String> tokens = shop.createTestBuyers(WINNERS);
        String product = shop.offSaleProduct("Payment rush");
        List<Winner> before = winners(newSale(product), tokens.subList(0, TURN_TAKERS));
        List<Winner> after = winners(newSale(product), tokens.subList(0, TURN_TAKERS));
        String rushSale = newSale(product);
        List<Winner> crowd = winners(rushSale, tokens);

        try (var otherSale = new OtherSale(shop.url(), newSale(product), tokens)) {
            Thread.sleep(Duration.ofSeconds(3));
            Latencies calm = otherSale.takeLatencies();
            var turnsBefore = CodeRequests.send(shop.url(), before, AT_A_TIME);

            // One order in twenty is due before the shop can have served them all. None of these may expire.
            throwaway.sql("UPDATE stampede_order.orders SET pay_by = NOW(3) + INTERVAL 8 SECOND"
                    + " WHERE buyer_id % 20 = 0 AND sale_id = " + Long.parseLong(rushSale));
            var _ = otherSale.takeLatencies();
            var rush = CodeRequests.send(shop.url(), crowd, WINNERS);
            Latencies inRush = otherSale.takeLatencies();

            var turnsAfter = CodeRequests.send(shop.url(), after, AT_A_TIME);
            double turnsPerSecond =
                    (turnsBefore.codes() + turnsAfter.codes()) / (turnsBefore.seconds() + turnsAfter.seconds());
            return new RushResult(NAME, turnsPerSecond, rush, prepaysIn(rushSale), calm, inRush, otherSale.failures());
        }
    }

    static Reply purchase(Http http, String saleId, String token, String key) {
        return http.send(
                HttpMethod.POST,
                "/api/sales/" + saleId + "/purchases",
                Map.of("Authorization", "Bearer " + token, "Idempotency-Key", key),
                null);
    }

    private String newSale(String product) {
        return shop.openSale(product, 1_000_000, "counter", 100, HOUR, HOUR);
    }

    /** Returns once every buyer's order is stored. */
    private List<Winner> winners(String saleId, List<String> tokens) throws InterruptedException {
        try (var http = new Http(shop.url(), 32)) {
            List<Winner> winners = Concurrently.map(tokens, 32, token -> new Winner(token, buy(http, saleId, token)));
            Waiting.until(
                    "the orders to be stored",
                    () -> shop.auditWithoutProvider(saleId).settled());
            return winners;
        }
    }

    private static String buy(Http http, String saleId, String token) {
        Reply reply = purchase(http, saleId, token, "rush");
        for (int attempt = 1; reply.worthRepeating() && attempt < Http.MAX_ATTEMPTS; attempt++) {
            LockSupport.parkNanos(reply.retryAfter().toNanos());
            reply = purchase(http, saleId, token, "rush");
        }
        if (!reply.succeeded()) {
            throw new Failure("a purchase gave " + reply.describe());
        }
        return reply.id();
    }

    private long prepaysIn(String saleId) {
        String query = "SELECT COALESCE(SUM(prepays), 0) FROM stampede_order.payments"
                + " JOIN stampede_order.orders ON id = order_id WHERE sale_id = " + Long.parseLong(saleId);
        return Long.parseLong(throwaway.sql(query).getFirst().getFirst());
    }
}
