package dev.stampede.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.upgrade.RecordedSale.Purchase;
import dev.stampede.testkit.Deadlines;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * What a release has stored when it stops. Only this class knows the releases' Redis keys. A release never changes, so
 * neither do they.
 */
final class BusyShop {

    /** Keys with the characters that a storage format might use as separators, and the longest key allowed. */
    private static final List<String> ODD_KEYS =
            List.of("a", "a:b", "a b", "a: b", ":", "A", "1", "a,b;c|d=e", "{\"a\":[1]}", "\\n %s /", "k".repeat(128));

    static final String PASSWORD = "correct horse";

    final Client admin;
    final List<Client> buyers;
    final Client alice;
    final Client bob;

    /** Has bought nothing from the release. */
    final Client newcomer;

    final List<RecordedSale> sales = new ArrayList<>();

    /** Each buyer is at the limit, with two tickets in MySQL and one in the stream. One unit is left. */
    RecordedSale counterSale;

    /** 500 serials. 198 are in orders, 200 are in the stream, and two have come back from a cancelled order. */
    RecordedSale tokensSale;

    /** Alice is at its limit of 60, and has a cancelled ticket too. Her last 21, and all of Bob's, are in the stream. */
    RecordedSale manyTicketsSale;

    /** Was restocked from three units to five. */
    RecordedSale paymentSale;

    Purchase paid;
    Purchase unpaid;
    Purchase withOpenCode;
    String openCode;

    /** The order for its only unit is cancelled, and the report of that is still in the outbox. */
    RecordedSale cancelledSale;

    Purchase cancelled;

    /** Has a ticket that MySQL has stored, but that is still reserved in Redis. The first release's is also in the stream. */
    RecordedSale unreportedSale;

    /** Has a stream entry that order has read, but has neither stored nor acknowledged. */
    RecordedSale pendingSale;

    RecordedSale setAsideSale;
    Purchase setAside;

    /** Its line has served one buyer. Two tickets have left the line, and one of their buyers has joined again. */
    RecordedSale soldOutSale;

    Purchase servedFromLine;
    List<Purchase> soldOutLine;

    /** Its draw has given units to three of ten buyers. */
    RecordedSale drawnSale;

    /** Its line is open, and it starts after the release has stopped. */
    RecordedSale startingSale;

    /** Its line is open, and it starts long after the test. */
    RecordedSale tomorrowsSale;

    /** Has ended, with one order and one ticket that missed. */
    RecordedSale closedSale;

    /** Was restocked with ten units. Alice has checked two out, and Bob has three in his cart. */
    String productId;

    String checkoutId;

    String usedRefreshToken;
    String refreshToken;

    private final UpgradeShop shop;

    BusyShop(UpgradeShop shop) {
        this.shop = shop;
        admin = shop.anonymous()
                .as(logIn("admin", "stampede-demo").path("accessToken").asString());
        List<Client> all = newBuyers(1001);
        buyers = all.subList(0, 1000);
        alice = buyers.get(0);
        bob = buyers.get(1);
        newcomer = all.getLast();
    }

    List<Client> newBuyers(int count) {
        return admin.post("/api/admin/test-buyers", Map.of("count", count))
                .expect(200)
                .body()
                .path("tokens")
                .valueStream()
                .map(token -> admin.as(token.asString()))
                .toList();
    }

    /** Sends the requests of many callers at once. */
    static <T, R> List<R> concurrently(List<T> callers, Function<T, R> request) {
        return callers.stream().gather(Gatherers.mapConcurrent(64, request)).toList();
    }

    /** Stores what a shop has when nothing is in flight. Every service is still running afterwards. */
    void storeSettledData() {
        storeOrders();
        storePayments();
        storeSoldOutLine();
        storeOtherLines();
        storeCarts();
        storeRefreshTokens();
        sales.forEach(RecordedSale::settle);
    }

    /** Leaves work unfinished at each step between Redis and MySQL. Order is not running afterwards. */
    void storeWorkInFlight() throws SQLException {
        setAnEntryAside();
        stopSeckillAndThenOrder();
        shop.start("seckill");
        concurrently(buyers, buyer -> counterSale.buy(buyer, "third", 1));
        concurrently(buyers.subList(100, 200), buyer -> tokensSale.buy(buyer, "pair", 2));
        IntStream.range(0, 21).forEach(i -> manyTicketsSale.buy(alice, "late: " + i, 1));
        ODD_KEYS.forEach(key -> manyTicketsSale.buy(bob, key, 1));
        assertThat(shop.redis.commands().xlen(streamOf(counterSale))).isPositive();
        assertThat(shop.mysql.query("order", "SELECT id FROM orders WHERE request_key = 'third'"))
                .isEmpty();

        startingSale = lineBefore(Instant.now().plusSeconds(60), 6);
    }

    JsonNode logIn(String username, String password) {
        return shop.anonymous()
                .post("/api/auth/login", Map.of("username", username, "password", password))
                .expect(200)
                .body();
    }

    private void storeOrders() {
        counterSale = sale(3 * buyers.size() + 1, Map.of("limitPerBuyer", 3));
        concurrently(buyers, buyer -> counterSale.buy(buyer, "first", 1));
        concurrently(buyers, buyer -> counterSale.buy(buyer, "second try: " + buyer.accountId(), 1));

        tokensSale = sale(500, Map.of("stockMode", "tokens", "limitPerBuyer", 2));
        List<Purchase> pairs = concurrently(buyers.subList(0, 100), buyer -> tokensSale.buy(buyer, "pair", 2));
        tokensSale.settle();
        pairs.getFirst().cancel();

        manyTicketsSale = sale(100, Map.of("limitPerBuyer", 60));
        ODD_KEYS.forEach(key -> manyTicketsSale.buy(alice, key, 1));
        IntStream.range(ODD_KEYS.size(), 40).forEach(i -> manyTicketsSale.buy(alice, "early: " + i, 1));
        manyTicketsSale.settle();
        manyTicketsSale.purchases().get(1).cancel();
    }

    private void storePayments() {
        paymentSale = sale(3, Map.of());
        paymentSale.restock(2, "restock: 1").expect(200);
        paid = paymentSale.buy(alice, "k", 1);
        withOpenCode = paymentSale.buy(bob, "k", 1);
        unpaid = paymentSale.buy(buyers.get(2), "k", 1);
        paymentSale.settle();
        pay(paymentCodeOf(paid));
        await().until(() -> paid.orderStatus().equals("paid"));
        openCode = paymentCodeOf(withOpenCode);
    }

    String paymentCodeOf(Purchase purchase) {
        return purchase.buyer()
                .post(purchase.orderPath() + "/payment", null)
                .expect(200)
                .text("codeUrl");
    }

    void pay(String code) {
        shop.anonymous().post("/sandbox/pay", Map.of("codeUrl", code)).expect(200);
    }

    private void storeSoldOutLine() {
        soldOutSale = sale(1, Map.of("limitPerBuyer", 2));
        soldOutSale.buy(alice, "k", 1);
        // In an order that is not that of the buyers' ids.
        List<Purchase> joined = Stream.of(5, 2, 7, 1, 6, 3)
                .map(i -> soldOutSale.join(buyers.get(i), "join: 1"))
                .toList();
        soldOutSale.leave(joined.get(1));
        soldOutSale.leave(joined.get(3));
        Purchase joinedAgain = soldOutSale.join(joined.get(1).buyer(), "join: 2");
        soldOutSale.restock(1, "k").expect(200);
        servedFromLine = joined.getFirst();
        await().until(() -> soldOutSale.statusOf(servedFromLine).equals("ordered"));
        soldOutLine = List.of(joined.get(2), joined.get(4), joined.get(5), joinedAgain);
    }

    private void storeOtherLines() {
        Deadlines.keptBy(() -> {
            Instant start = Instant.now().plusSeconds(5);
            drawnSale = lineBefore(start, 3);
            Deadlines.stillBefore(start);
        });
        tomorrowsSale = lineBefore(Instant.now().plus(Duration.ofDays(1)), 3);

        closedSale = sale(1, Map.of());
        closedSale.buy(alice, "k", 1);
        closedSale.join(bob, "k");
        admin.post(closedSale.adminPath() + "/close", null).expect(200);

        await().until(() -> drawnSale.orders().size() == 3);
    }

    /** A sale whose line has ten buyers. Alice, the first of them, has left it and joined again. */
    private RecordedSale lineBefore(Instant start, int stock) {
        RecordedSale sale = sale(stock, Map.of("lineOpensAt", Instant.now().minusSeconds(60), "startsAt", start));
        sale.leave(sale.join(alice, "left"));
        concurrently(buyers.subList(0, 10), buyer -> sale.join(buyer, "join"));
        return sale;
    }

    private void storeCarts() {
        productId = admin.post("/api/admin/products", Map.of("name", "Teapot 茶壶", "priceCents", 1500))
                .expect(201)
                .text("id");
        admin.post(inventoryRestockPath(), Map.of("quantity", 10), "Idempotency-Key", "restock: 1")
                .expect(200);
        alice.insist("PUT", "/api/cart/items/" + productId, Map.of("quantity", 2))
                .expect(200);
        checkoutId = alice.post("/api/orders", Map.of("expectedTotalCents", 3000), "Idempotency-Key", "checkout: 1")
                .expect(201)
                .text("id");
        await().until(() ->
                alice.get("/api/cart").expect(200).body().path("items").isEmpty());
        bob.insist("PUT", "/api/cart/items/" + productId, Map.of("quantity", 3)).expect(200);
    }

    String inventoryRestockPath() {
        return "/api/admin/inventory/" + productId + "/restock";
    }

    private void storeRefreshTokens() {
        shop.anonymous()
                .post("/api/auth/register", Map.of("username", "Zoë", "password", PASSWORD))
                .expect(201);
        usedRefreshToken = logIn("Zoë", PASSWORD).path("refreshToken").asString();
        refreshToken = shop.anonymous()
                .post("/api/auth/refresh", Map.of("refreshToken", usedRefreshToken))
                .expect(200)
                .text("refreshToken");
    }

    /** The entry gets the price [990], which is not a number. */
    private void setAnEntryAside() {
        setAsideSale = sale(2, Map.of());
        var redis = shop.redis.commands();
        String terms = redis.hget(keyOf(setAsideSale), "terms");
        redis.hset(keyOf(setAsideSale), "terms", terms.replace("\"priceCents\":990", "\"priceCents\":[990]"));
        setAside = setAsideSale.buy(alice, "k", 1);
        redis.hset(keyOf(setAsideSale), "terms", terms);
        await().until(() -> !setAsideIds().isEmpty());
    }

    List<String> setAsideIds() {
        return admin.get("/api/admin/set-aside?saleId=" + setAsideSale.id)
                .expect(200)
                .each("items", "id");
    }

    private void stopSeckillAndThenOrder() throws SQLException {
        cancelledSale = saleWithAlicesOrder(1);
        cancelled = cancelledSale.purchases().getFirst();
        unreportedSale = saleWithAlicesOrder(3);
        pendingSale = saleWithAlicesOrder(3);

        Purchase unreported;
        try (var _ = lockLedger(pendingSale)) {
            pendingSale.buy(bob, "k", 1);
            try (var _ = lockLedger(unreportedSale)) {
                unreported = unreportedSale.buy(bob, "k", 1);
                shop.kill("seckill");
            }
            await().until(() -> bob.get(unreported.orderPath()).status() == 200);
            cancelled.cancel();
            await().until(() -> shop.redis
                            .commands()
                            .xpending(streamOf(pendingSale), "order")
                            .getCount()
                    == 1);
            shop.kill("order");
        }
        assertThat(shop.mysql.query("order", "SELECT sale_id FROM outbox"))
                .contains(cancelledSale.id, unreportedSale.id);
        if (shop.release == Release.FIRST) {
            addToStreamAgain(unreportedSale, unreported);
        }
    }

    private RecordedSale saleWithAlicesOrder(int stock) {
        RecordedSale sale = sale(stock, Map.of());
        sale.buy(alice, "k", 1);
        sale.settle();
        return sale;
    }

    /** Order can store no ticket of the sale until the connection is closed. */
    private Connection lockLedger(RecordedSale sale) throws SQLException {
        return shop.mysql.lock("order", "SELECT * FROM sale_ledger WHERE sale_id = " + sale.id);
    }

    /** As if order had died between its commit and its acknowledgement. */
    private void addToStreamAgain(RecordedSale sale, Purchase purchase) {
        var redis = shop.redis.commands();
        Map<String, String> fields = redis.hgetall(keyOf(sale));
        redis.xadd(
                streamOf(sale),
                Map.of(
                        "terms", fields.get("terms"),
                        "epoch", fields.get("epoch"),
                        "total", fields.get("total"),
                        "reservation", redis.hget(keyOf(sale) + ":tickets", purchase.id())));
    }

    RecordedSale sale(int stock, Map<String, ?> fields) {
        var sale = new RecordedSale(admin, stock, fields);
        sales.add(sale);
        return sale;
    }

    private static String keyOf(RecordedSale sale) {
        return "sale:" + hashTagOf(sale) + ":" + sale.id;
    }

    private String streamOf(RecordedSale sale) {
        return "orders:" + hashTagOf(sale) + (shop.release == Release.FIRST ? "" : ":tickets");
    }

    private static String hashTagOf(RecordedSale sale) {
        return "{p" + Long.parseLong(sale.id) % 8 + "}";
    }
}
