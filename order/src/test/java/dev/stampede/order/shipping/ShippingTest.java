package dev.stampede.order.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.stampede.order.AuthStub;
import dev.stampede.order.Client;
import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.testkit.TestClient;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ShippingTest extends UnpaidOrder {

    private final String adminPath = "/api/admin/orders/" + orderId;

    @AfterEach
    void forgetRestores() {
        Restores.forget();
    }

    @Test
    void anAddressCanChangeUntilTheParcelIsSentAndIsOfferedAgain() {
        setAddress("1 West Lake\r\n  Road").expect(200);
        ship().expect(409, "not_paid");
        payInTime();
        setAddress("2 West Lake\r\n  Road").expect(200);

        assertThat(ship("addressRevision", 2).expect(200).text("status")).isEqualTo("paid");

        setAddress("3 West Lake Road").expect(409, "already_shipped");
        JsonNode order = buyer.get("/api/orders/" + orderId).body();
        assertThat(Stream.of("/address/name", "/address/phone", "/address/street", "/shipment/trackingNumber")
                        .map(field -> order.at(field).asString()))
                .containsExactly("张三", "+86 138 0013 8000", "2 West Lake Road", "001234");
        order(tea, 1);
        assertThat(buyer.get("/api/orders/last-address").body().path("address")).isEqualTo(order.path("address"));
    }

    @Test
    void aLabelWithAnOldAddressIsRefused() {
        setAddress("1 Old Road").expect(200);
        payInTime();
        long onLabel = admin.get(adminPath).number("addressRevision");
        assertThat(setAddress("1 Old Road").number("addressRevision")).isEqualTo(onLabel);

        long current = setAddress("2 New Road").number("addressRevision");

        ship("addressRevision", onLabel).expect(409, "address_changed");
        assertThat(ship().expect(409, "address_changed").text("detail")).contains("addressRevision");
        assertThat(exported("address_revision", byBuyer())).containsExactly("" + current);
        assertThat(admin.get(adminPath).body().has("shipment")).isFalse();
        ship("addressRevision", current).expect(200);
    }

    @Test
    void noRevisionIsNeededForAnAddressThatWasReplacedBeforeThePayment() {
        setAddress("1 Old Road").expect(200);
        setAddress("2 New Road").expect(200);
        payInTime();

        ship().expect(200);
    }

    @Test
    void noRevisionIsNeededForAFirstAddressThatCameAfterThePayment() {
        payInTime();
        setAddress("1 Tea Road").expect(200);

        ship("addressRevision", 0).expect(409, "address_changed");
        ship().expect(200);
    }

    @Test
    void anAddressThatWasStoredWithoutARevisionIsGuardedToo() {
        setAddress("1 Old Road").expect(200);
        payInTime();
        service.sql(
                "UPDATE orders SET address = JSON_REMOVE(address, '$.revision', '$.replacedAfterPayment') WHERE id = ?",
                orderId);
        long onLabel = admin.get(adminPath).number("addressRevision");

        setAddress("2 New Road").expect(200);

        ship("addressRevision", onLabel).expect(409, "address_changed");
    }

    @Test
    void ofAdminsWhoShipAtOnceOnlyOneIsRecorded() {
        payInTime();

        var answers = atOnce(
                6,
                n -> admin.send("POST", adminPath + "/shipment", Map.of("carrier", "SF", "trackingNumber", "n" + n)));

        assertThat(answers)
                .filteredOn(answer -> answer.status() != 200)
                .hasSize(5)
                .allSatisfy(answer -> answer.expect(409, "already_shipped"));
    }

    @Test
    void aRepeatIsHarmlessAndACorrectionNamesWhatItReplaces() {
        payInTime();
        JsonNode first = ship().expect(200).body().path("shipment");
        assertThat(ship().expect(200).body().path("shipment")).isEqualTo(first);
        var wrong = Map.of("carrier", "SF", "trackingNumber", "001234");
        var correction = Map.of("carrier", "EMS", "trackingNumber", "2", "corrects", wrong);

        admin.post(adminPath + "/shipment", correction).expect(200);

        admin.post(adminPath + "/shipment", correction).expect(200);
        admin.post(adminPath + "/shipment", Map.of("carrier", "EMS", "trackingNumber", "3", "corrects", wrong))
                .expect(409, "already_shipped");
        ship().expect(409, "already_shipped");
        JsonNode stored = admin.get(adminPath).body().path("shipment");
        assertThat(stored.path("trackingNumber").asString()).isEqualTo("2");
        assertThat(stored.path("shippedAt")).isEqualTo(first.path("shippedAt"));
    }

    @Test
    void nothingShipsAfterARestoreUntilTheAdminLiftsTheHold() {
        setAddress("1 Tea Road").expect(200);
        payInTime();
        assertThat(admin.get("/api/admin/restore").expect(200).text("onHold")).isEqualTo("false");

        Restores.add(true);

        Client.Answer state = admin.get("/api/admin/restore").expect(200);
        assertThat(state.text("onHold")).isEqualTo("true");
        assertThat(Instant.parse(state.text("restoredAt")))
                .isAfter(admin.get(adminPath).text("createdAt"));
        assertHeld("restore");
        buyer.post("/api/admin/restore/lift-hold").expect(403);

        assertThat(admin.post("/api/admin/restore/lift-hold").expect(200).text("onHold"))
                .isEqualTo("false");

        assertThat(find(toShip())).containsExactly(orderId);
        assertThat(exported("street", toShip())).containsExactly("1 Tea Road");
        ship().expect(200);
    }

    @Test
    void anOrderThatTheProviderHasNotConfirmedStaysHeldWhenTheHoldIsLifted() {
        setAddress("1 Tea Road").expect(200);
        payInTime();
        service.provider.fail();
        Restores.add(true);
        Restores.setNeedsCheck(orderId, true);

        assertThat(admin.post("/api/admin/restore/lift-hold").number("paymentsToCheck"))
                .isPositive();

        assertHeld("payment_check");
        Restores.setNeedsCheck(orderId, false);
        ship().expect(200);
    }

    @Test
    void theHoldStaysWhileAnUnpaidOrderMayHaveBeenPaidAndShipped() {
        startPayment();
        service.provider.fail();
        Restores.add(true);
        Restores.setNeedsCheck(orderId, true);

        admin.post("/api/admin/restore/lift-hold").expect(409, "payments_unchecked");

        Restores.setNeedsCheck(orderId, false);
        admin.post("/api/admin/restore/lift-hold").expect(200);
    }

    @Test
    void aParcelThatLeftSinceTheBackupIsRecordedDuringTheHoldAndNeverListedAgain() {
        payInTime();
        Restores.add(true);

        ship("alreadySent", true).expect(200);

        assertThat(find(byBuyer() + "&held=true")).isEmpty();
        admin.post("/api/admin/restore/lift-hold").expect(200);
        assertThat(find(toShip())).isEmpty();
    }

    @Test
    void aShippedOrderThatIsRefundedIsGoneAndItsShipmentCanStillBeRepeated() {
        payInTime();
        assertThat(ship().expect(200).body().has("gone")).isFalse();

        assertThat(admin.post(refundPath).expect(200).text("gone")).isEqualTo("true");

        ship().expect(200);
    }

    @Test
    void aBlockedBuyersOrderIsMarkedInTheListTheOrderAndTheExport() {
        assertThat(exported("buyer_blocked", byBuyer())).containsExactly("false");

        AuthStub.BLOCKED.add(buyerId);

        assertThat(admin.get("/api/admin/orders?" + byBuyer()).each("buyerBlocked"))
                .containsExactly("true");
        assertThat(admin.get(adminPath).text("buyerBlocked")).isEqualTo("true");
        assertThat(exported("buyer_blocked", byBuyer())).containsExactly("true");
    }

    @Test
    void onlyTheBuyerOfALiveOrderGivesAnAddressAndAllOfIt() {
        String path = "/api/orders/" + orderId + "/address";
        assertThat(buyer.send("PUT", path, Map.of("name", "A", "phone", "none"))
                        .join()
                        .expect(400)
                        .text("detail"))
                .contains("city is required", "phone must be a phone number");
        var address = Map.of("name", "A", "phone", "123", "country", "B", "region", "C", "city", "D", "street", "E");
        service.asBuyer(service.newId()).send("PUT", path, address).join().expect(404);

        assertThat(admin.post(adminPath + "/cancel").expect(200).text("status")).isEqualTo("cancelled");

        assertThat(available(tea)).isEqualTo(10);
        setAddress("1 West Lake Road").expect(409, "order_closed");
    }

    @Test
    void theAdminFindsAnOrderByBuyerNumberAndTime() {
        service.sql("UPDATE orders SET created_at = '2001-02-03 04:00:00' WHERE id = ?", orderId);

        assertThat(List.of(
                        byBuyer(),
                        "orderId=%20" + orderId.toUpperCase(Locale.ROOT),
                        "since=2001-02-03T12:00:00+08:00&until=2001-02-03T04:00:01Z"))
                .allSatisfy(query -> assertThat(find(query)).containsExactly(orderId));
        assertThat(List.of("buyer=nobody", "until=2001-02-03T04:00:00Z", byBuyer() + "&shipped=true"))
                .allMatch(query -> find(query).isEmpty());
        assertThat(admin.get("/api/admin/orders?since=2001-02-03").expect(400).text("detail"))
                .contains("since", "offset");
        assertThat(admin.get(adminPath).text("buyerName")).isEqualTo(AuthStub.nameOf(buyerId));
        service.auth.fail();
        assertThat(admin.get(adminPath).expect(200).body().has("buyerName")).isFalse();
    }

    @Test
    void inTheExportTextStaysText() {
        setAddress("=HYPERLINK(\"x\"), 5").expect(200);
        payInTime();
        ship().expect(200);

        assertThat(export(byBuyer()).body().lines())
                .hasSize(2)
                .last()
                .asString()
                .contains(
                        ",'=buyer " + buyerId + ",,5.00,",
                        ",张三,'+86 138 0013 8000,",
                        ",\"'=HYPERLINK(\"\"x\"\"), 5\",,SF,'001234,");
        assertThat(export("buyr=1").statusCode()).isEqualTo(400);
        service.auth.fail();
        assertThat(export("orderId=" + orderId).statusCode()).isEqualTo(503);
    }

    @Test
    void theExportHasSkusAndLineTotalsAndEachOrdersTotalOnce() {
        long cup = productWithStock(5);
        service.cart.add(buyerId, tea, 1);
        String twoLines = "orderId=" + order(cup, 3);

        assertThat(exported("sku", twoLines)).containsExactly("SKU-" + tea, "SKU-" + cup);
        assertThat(exported("line_total", twoLines)).containsExactly("2.50", "7.50");
        assertThat(exported("order_total", twoLines)).containsExactly("10.00", "");
        Client.Answer sum = admin.get("/api/admin/orders/summary?" + byBuyer()).expect(200);
        assertThat(List.of(sum.number("count"), sum.number("totalCents"))).containsExactly(2L, 1500L);
        admin.get("/api/admin/orders/summary").expect(200);
        admin.get("/api/admin/orders/summary?byer=1").expect(400);
    }

    @Test
    void theAdminFindsAnOrderByAPartOfEitherName() {
        var address = Map.of("name", "Zoë 100% Quill", "phone", "123", "country", "B", "city", "D", "street", "E");
        assertThat(buyer.send("PUT", "/api/orders/" + orderId + "/address", address)
                        .join()
                        .expect(200)
                        .body()
                        .at("/address/region")
                        .asString())
                .isEmpty();

        assertThat(find("name=0%25+QUI")).containsExactly(orderId);
        assertThat(find("name=Z%25Quill")).isEmpty();
        service.auth.namesMatching = List.of(buyerId);
        assertThat(find("name=username")).containsExactly(orderId);
        assertThat(find("name=username&status=paid")).isEmpty();
        service.auth.namesMatching = List.of();
    }

    @Test
    void aTestSalesOrdersAreNotListedToShip() {
        payInTime();
        long saleId = service.newId();
        service.sql("UPDATE orders SET sale_id = ? WHERE id = ?", saleId, orderId);

        admin.send("PUT", "/api/admin/orders/test-sales/" + saleId, "").join().expect(204);
        assertThat(find(toShip())).isEmpty();
        assertThat(find(toShip() + "&saleId=" + saleId)).containsExactly(orderId);
        admin.send("DELETE", "/api/admin/orders/test-sales/" + saleId, "")
                .join()
                .expect(204);
        assertThat(find(toShip())).containsExactly(orderId);
    }

    private Client.Answer ship() {
        return admin.post(adminPath + "/shipment", Map.of("carrier", "SF", "trackingNumber", " 001234 "));
    }

    private Client.Answer ship(String field, Object value) {
        return admin.post(adminPath + "/shipment", Map.of("carrier", "SF", "trackingNumber", "001234", field, value));
    }

    private void assertHeld(String reason) {
        ship().expect(409, "shipping_on_hold");
        assertThat(admin.get(adminPath).text("shippingHold")).isEqualTo(reason);
        assertThat(find(toShip())).isEmpty();
        assertThat(find(byBuyer() + "&held=true")).containsExactly(orderId);
        assertThat(exported("order_id", toShip())).isEmpty();
        assertThat(exported("shipping_hold", byBuyer())).containsExactly(reason);
        assertThat(exported("street", byBuyer())).containsExactly("");
    }

    /** One column of the export, whose cells must have no commas. */
    private List<String> exported(String heading, String query) {
        List<List<String>> rows = export(query)
                .body()
                .substring(1)
                .lines()
                .map(Splitter.on(',')::splitToList)
                .toList();
        int column = rows.getFirst().indexOf(heading);
        return rows.stream().skip(1).map(row -> row.get(column)).toList();
    }

    private String toShip() {
        return byBuyer() + "&status=paid&shipped=false";
    }

    private String byBuyer() {
        return "buyer=" + URLEncoder.encode(AuthStub.nameOf(buyerId), UTF_8);
    }

    private List<String> find(String query) {
        return admin.get("/api/admin/orders?" + query).expect(200).each("id");
    }

    private HttpResponse<String> export(String query) {
        return new TestClient(admin.address().getPort(), admin.headers())
                .get("/api/admin/orders/export?" + query)
                .response();
    }
}
