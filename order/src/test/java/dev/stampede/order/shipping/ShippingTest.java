package dev.stampede.order.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.order.AuthStub;
import dev.stampede.order.Client;
import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.testkit.TestClient;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ShippingTest extends UnpaidOrder {

    private final String adminPath = "/api/admin/orders/" + orderId;

    @Test
    void anAddressCanChangeUntilTheParcelIsSentAndIsOfferedAgain() {
        setAddress("1 West Lake\r\n  Road").expect(200);
        ship().expect(409, "not_paid");
        payInTime();
        setAddress("2 West Lake\r\n  Road").expect(200);

        assertThat(ship().expect(200).text("status")).isEqualTo("paid");

        setAddress("3 West Lake Road").expect(409, "already_shipped");
        JsonNode order = buyer.get("/api/orders/" + orderId).body();
        assertThat(Stream.of("/address/name", "/address/phone", "/address/street", "/shipment/trackingNumber")
                        .map(field -> order.at(field).asString()))
                .containsExactly("张三", "+86 138 0013 8000", "2 West Lake Road", "001234");
        order(tea, 1);
        assertThat(buyer.get("/api/orders/last-address").body().path("address")).isEqualTo(order.path("address"));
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

    private Client.Answer ship() {
        return admin.post(adminPath + "/shipment", Map.of("carrier", "SF", "trackingNumber", " 001234 "));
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
