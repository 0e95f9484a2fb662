package dev.stampede.e2e.upgrade;

import static dev.stampede.e2e.upgrade.BusyShop.concurrently;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.upgrade.RecordedSale.Purchase;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import tools.jackson.databind.JsonNode;

/**
 * A {@link Release} stores a {@link BusyShop} and is killed. This version then opens the same data. The tests check it
 * through the public API alone, so they hold however this version stores it.
 */
@Tag("upgrade")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class UpgradeTest {

    /** The place of the last test that needs the upgraded shop as it is. */
    static final int LAST = Order.DEFAULT + 1;

    @AutoClose
    final UpgradeShop shop;

    BusyShop busy;

    private OpenApiContract releasedApi;
    private Snapshot before;
    private Snapshot after;
    private List<Purchase> joinedAfterUpgrade;

    UpgradeTest(Release release) {
        shop = new UpgradeShop(release);
    }

    /** Stores what the first release could not, while the release is running. */
    void storeNewerFeatures() throws IOException {}

    @BeforeAll
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void upgradeABusyShop() throws IOException, SQLException {
        shop.startRelease();
        releasedApi = currentApi();
        busy = new BusyShop(shop);
        busy.storeSettledData();
        storeNewerFeatures();
        before = new Snapshot(busy);
        busy.storeWorkInFlight();

        shop.upgrade();

        // At once, to be in the draw.
        // On a slow machine these buyers come after the start, and the test allows for that.
        joinedAfterUpgrade = busy.buyers.subList(10, 15).stream()
                .map(buyer -> busy.startingSale.join(buyer, "join"))
                .toList();
        after = new Snapshot(busy);
    }

    @Test
    void noRouteParameterOrFieldIsGone() {
        assertThat(releasedApi.lines()).contains("post /api/sales/{}/purchases 202 body.serials[]: integer");
        assertThat(releasedApi.missingFrom(currentApi())).isEmpty();
    }

    @Test
    void salesTicketsLinesOrdersAndCartsReadAsTheyDid() {
        assertThat(before.values)
                .isNotEmpty()
                .allSatisfy((name, value) ->
                        assertThat(after.values.get(name)).as(name).isEqualTo(value));
    }

    @Test
    void everyReservedTicketHasItsOneOrder() {
        for (RecordedSale sale : List.of(
                busy.counterSale,
                busy.tokensSale,
                busy.manyTicketsSale,
                busy.paymentSale,
                busy.cancelledSale,
                busy.unreportedSale,
                busy.pendingSale)) {
            sale.settle();
            var ordered = sale.orders().stream()
                    .map(order -> summary(order, order.path("buyerId").asString(), order.at("/items/0/quantity")));
            var accepted = sale.purchases().stream()
                    .map(it -> summary(
                            it.ticket(), it.buyer().accountId(), it.ticket().path("quantity")));

            assertThat(ordered.sorted().toList())
                    .as(sale.toString())
                    .isEqualTo(accepted.sorted().toList());
        }
    }

    @Test
    void aRepeatGivesTheSameTicketAndAKeyCannotBeReused() {
        for (RecordedSale sale : busy.sales) {
            concurrently(sale.purchases(), purchase -> {
                JsonNode ticket = sale.send(purchase.buyer(), purchase.key(), purchase.body())
                        .expect(202)
                        .body();
                for (String field : List.of("id", "saleId", "quantity", "serials")) {
                    assertThat(ticket.path(field).toString())
                            .as("%s in %s, with the key %s", field, sale, purchase.key())
                            .isEqualTo(purchase.ticket().path(field).toString());
                }
                return ticket;
            });
        }
        busy.manyTicketsSale.send(busy.bob, "a: b", Map.of("quantity", 2)).expectProblem(422, "key_reused");
        busy.paymentSale.send(busy.alice, "k", Map.of("wait", true)).expectProblem(422, "key_reused");
    }

    @Test
    void everyBuyerIsStillAtTheLimitAndOnlyTheLastUnitIsOnSale() {
        RecordedSale sale = busy.counterSale;

        concurrently(busy.buyers, buyer -> sale.send(buyer, "fourth", Map.of()).expectProblem(409, "limit_reached"));
        sale.buy(busy.newcomer, "last", 1);

        sale.send(busy.newcomer, "one more", Map.of()).expectProblem(409, "sold_out");
        assertThat(sale.settle().number("unpaid")).isEqualTo(3001);
    }

    @Test
    void everySerialIsSoldOnce() {
        RecordedSale sale = busy.tokensSale;
        sale.send(busy.buyers.get(150), "third unit", Map.of()).expectProblem(409, "limit_reached");

        concurrently(busy.buyers.subList(200, 251), buyer -> sale.buy(buyer, "pair", 2));

        sale.send(busy.newcomer, "k", Map.of()).expectProblem(409, "sold_out");
        sale.settle();
        assertThat(sale.orders().stream()
                        .filter(order -> order.path("status").asString().equals("unpaid"))
                        .flatMap(order -> order.path("serials").valueStream())
                        .map(JsonNode::asInt))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.rangeClosed(1, 500).boxed().toList());
    }

    @Test
    void aBuyerWithManyTicketsSeesThemAllAndMayBuyAgainAfterCancelling() {
        RecordedSale sale = busy.manyTicketsSale;
        List<Purchase> alices = sale.purchases().stream()
                .filter(purchase -> purchase.buyer().equals(busy.alice))
                .toList();
        sale.settle();

        List<JsonNode> tickets = sale.ticketsOf(busy.alice);
        assertThat(tickets.stream().map(ticket -> ticket.path("id").asString()))
                .containsExactlyElementsOf(alices.stream()
                        .map(Purchase::id)
                        .sorted(Comparator.reverseOrder())
                        .toList());
        assertThat(tickets)
                .filteredOn(ticket -> ticket.path("status").asString().equals("ordered"))
                .hasSize(60);
        assertThat(sale.statusOf(alices.get(1))).isEqualTo("released");
        sale.send(busy.alice, "new", Map.of()).expectProblem(409, "limit_reached");

        // One ticket that the release stored, and one that it left in the stream.
        alices.getFirst().cancel();
        alices.getLast().cancel();
        sale.settle();
        sale.buy(busy.alice, "new", 2);
        sale.send(busy.alice, "newer", Map.of()).expectProblem(409, "limit_reached");
    }

    @Test
    void ticketsThatOrderWasStoringWhenItDiedAreOrdered() {
        for (RecordedSale sale : List.of(busy.unreportedSale, busy.pendingSale)) {
            assertThat(sale.settle().number("available")).isEqualTo(1);
            assertThat(sale.purchases()).map(sale::statusOf).containsExactly("ordered", "ordered");
        }
    }

    @Test
    void theCancelledUnitIsOnSaleOnce() {
        RecordedSale sale = busy.cancelledSale;
        assertThat(sale.settle().number("available")).isEqualTo(1);
        assertThat(sale.statusOf(busy.cancelled)).isEqualTo("released");

        busy.cancelled.cancel();
        sale.buy(busy.alice, "again", 1);

        sale.send(busy.bob, "k", Map.of()).expectProblem(409, "sold_out");
        assertThat(sale.settle().number("available")).isZero();
    }

    @Test
    void theSetAsideTicketIsStoredOnceWhenItsEntryIsPutRightAndRetried() {
        RecordedSale sale = busy.setAsideSale;
        if (shop.release == Release.FIRST) {
            // The conversion has queued the ticket again, with the sale's right price.
            await().until(() -> sale.statusOf(busy.setAside).equals("ordered"));
        }

        assertThat(busy.setAsideIds()).hasSize(1);
        String retry = "/api/admin/set-aside/" + busy.setAsideIds().getFirst() + "/retry";
        busy.admin.post(retry, null).expectProblem(409, "not_storable");
        // The API has no route for this step. An operator edits the row.
        shop.mysql.query("order", "UPDATE set_aside SET fields = REPLACE(fields, '[990]', '990')");
        busy.admin.post(retry, null).expect(204);

        assertThat(sale.settle().number("available")).isEqualTo(1);
        assertThat(busy.setAsideIds()).isEmpty();
        assertThat(sale.statusOf(busy.setAside)).isEqualTo("ordered");
        assertThat(busy.alice.get(busy.setAside.orderPath()).number("totalCents"))
                .isEqualTo(990);
    }

    @Test
    void theOpenCodeAndTheUnpaidOrderCanBePaidAndThePaidOrderRefunded() {
        busy.pay(busy.openCode);
        busy.pay(busy.paymentCodeOf(busy.unpaid));
        busy.admin.post("/api/admin/orders/" + busy.paid.id() + "/refund", null).expect(200);

        await().untilAsserted(() -> assertThat(List.of(busy.withOpenCode, busy.unpaid, busy.paid))
                .map(Purchase::orderStatus)
                .containsExactly("paid", "paid", "refunded"));
        Answer audit = busy.paymentSale.settle();
        assertThat(audit.number("paymentsChecked")).isEqualTo(3);
        assertThat(audit.number("available")).isEqualTo(3);
    }

    @Test
    void aRepeatedRestockAddsNothing() {
        assertThat(busy.paymentSale.restock(2, "restock: 1").expect(200).number("total"))
                .isEqualTo(5);
        busy.paymentSale.restock(3, "restock: 1").expectProblem(422, "key_reused");

        int available = inventory();
        busy.admin
                .post(busy.inventoryRestockPath(), Map.of("quantity", 10), "Idempotency-Key", "restock: 1")
                .expect(200);
        assertThat(inventory()).isEqualTo(available);
    }

    @Test
    void aRepeatedCheckoutGivesTheSameOrderAndACartCanBeCheckedOut() {
        assertThat(checkOut(busy.alice, 3000).expect(201).text("id")).isEqualTo(busy.checkoutId);
        checkOut(busy.alice, 1).expectProblem(422, "key_reused");

        checkOut(busy.bob, 4500).expect(201);

        assertThat(inventory()).isEqualTo(5);
    }

    @Test
    void passwordsAndRefreshTokensStillWorkAndAUsedTokenStaysUsed() {
        String accessToken = refresh(busy.refreshToken).expect(200).text("accessToken");

        assertThat(shop.anonymous().as(accessToken).get("/api/auth/me").text("username"))
                .isEqualTo("Zoë");
        refresh(busy.usedRefreshToken).expectProblem(401, "unauthenticated");
        assertThat(busy.logIn("Zoë", BusyShop.PASSWORD).has("accessToken")).isTrue();
    }

    @Test
    void theSoldOutLineKeepsItsOrderAndIsServedInIt() {
        RecordedSale sale = busy.soldOutSale;
        var line = new ArrayList<>(busy.soldOutLine);
        sale.send(busy.newcomer, "k", Map.of()).expectProblem(409, "sold_out");
        sale.send(line.getFirst().buyer(), "second place", Map.of("wait", true)).expectProblem(409, "limit_reached");
        line.add(sale.join(busy.newcomer, "join"));
        sale.leave(line.remove(1));
        List<String> expected = Stream.concat(Stream.of(busy.servedFromLine), line.stream())
                .map(purchase -> purchase.buyer().accountId())
                .toList();

        while (!line.isEmpty()) {
            assertThat(line)
                    .map(waiting -> sale.ticket(waiting).path("position").asInt())
                    .isEqualTo(IntStream.rangeClosed(1, line.size()).boxed().toList());
            Purchase head = line.removeFirst();
            sale.restock(1, "for " + head.id()).expect(200);
            await().until(() -> sale.statusOf(head).equals("ordered"));
        }

        assertThat(sale.draw().expect(200).each("served", "buyerId")).isEqualTo(expected);
        assertThat(sale.settle().number("unpaid")).isEqualTo(expected.size() + 1);
    }

    @Test
    void aDrawThatTheReleaseBeganGoesOnInTheOrderOfItsSeed() throws GeneralSecurityException {
        busy.drawnSale.restock(4, "k").expect(200);

        expectDraw(busy.drawnSale, busy.buyers.subList(0, 10), 7);
    }

    @Test
    void aLineBeforeItsStartKeepsItsBuyersAndItsSecret() {
        RecordedSale sale = busy.tomorrowsSale;
        sale.draw().expectProblem(409, "not_started");
        sale.send(busy.bob, "second place", Map.of("wait", true)).expectProblem(409, "limit_reached");
        Purchase waiting = sale.purchases().getLast();
        assertThat(sale.ticket(waiting).has("position")).isFalse();

        sale.leave(waiting);

        assertThat(sale.statusOf(waiting)).isEqualTo("left");
        assertThat(sale.show().number("waiting")).isEqualTo(9);
        assertThat(sale.show().body().has("seed")).isFalse();
    }

    /** Last, so that the other tests run while this one's sale has not started. */
    @Test
    @Order(LAST)
    void aLineThatTheReleaseGatheredIsDrawnAtItsStart() throws GeneralSecurityException {
        var inTheDraw = new ArrayList<>(busy.buyers.subList(0, 10));
        joinedAfterUpgrade.stream()
                .filter(purchase -> !purchase.ticket().has("position"))
                .forEach(purchase -> inTheDraw.add(purchase.buyer()));

        expectDraw(busy.startingSale, inTheDraw, 6);
    }

    @Test
    void everyAuditHolds() {
        var others = new ArrayList<>(busy.sales);
        others.remove(busy.setAsideSale); // Its audit names the entry until that is retried.

        assertThat(others).allSatisfy(RecordedSale::settle);
    }

    /** Works the draw out from the public seed, as docs/line.md describes. */
    private static void expectDraw(RecordedSale sale, List<Client> buyers, int units) throws GeneralSecurityException {
        await().atMost(Duration.ofMinutes(3)).until(() -> sale.orders().size() >= units);
        byte[] seed = sale.show().text("seed").getBytes(UTF_8);
        var hex = HexFormat.of();
        var hmac = Mac.getInstance("HmacSHA256");
        hmac.init(new SecretKeySpec(seed, "HmacSHA256"));
        List<String> ranked = buyers.stream()
                .map(Client::accountId)
                .sorted(Comparator.comparing(id -> hex.formatHex(hmac.doFinal(id.getBytes(UTF_8)))))
                .toList();

        assertThat(sale.show().text("seedHash"))
                .isEqualTo(hex.formatHex(MessageDigest.getInstance("SHA-256").digest(seed)));
        sale.settle();
        Answer draw = sale.draw().expect(200);
        assertThat(draw.each("served", "buyerId")).isEqualTo(ranked.subList(0, units));
        assertThat(draw.each("served", "beforeStart")).containsOnly("true");
        assertThat(draw.body().path("waiting").valueStream().map(JsonNode::asString))
                .containsExactlyElementsOf(ranked.subList(units, ranked.size()));
        assertThat(sale.orders().stream().map(order -> order.path("buyerId").asString()))
                .containsExactlyInAnyOrderElementsOf(ranked.subList(0, units));
    }

    /** What a ticket and its order must agree on. */
    private static String summary(JsonNode ticketOrOrder, String buyerId, JsonNode quantity) {
        return "%s: buyer %s, quantity %d, serials %s"
                .formatted(ticketOrOrder.path("id"), buyerId, quantity.asInt(), ticketOrOrder.path("serials"));
    }

    private OpenApiContract currentApi() {
        return new OpenApiContract(
                shop.anonymous().get("/v3/api-docs").expect(200).body());
    }

    private static Answer checkOut(Client buyer, int cents) {
        return buyer.post("/api/orders", Map.of("expectedTotalCents", cents), "Idempotency-Key", "checkout: 1");
    }

    private int inventory() {
        return busy.admin.get("/api/inventory/" + busy.productId).expect(200).number("available");
    }

    private Answer refresh(String token) {
        return shop.anonymous().post("/api/auth/refresh", Map.of("refreshToken", token));
    }
}
