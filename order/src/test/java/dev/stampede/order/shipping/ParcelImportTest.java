package dev.stampede.order.shipping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.catalog.Uploads;
import dev.stampede.order.AuthStub;
import dev.stampede.order.Client;
import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.testkit.TestClient;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ParcelImportTest extends UnpaidOrder {

    private static final String HEADINGS = "order_id,carrier,tracking_number\n";

    private final String number = "sf" + buyerId;
    private final String second = order(tea, 1);

    @BeforeEach
    void pay() {
        setAddress("1 Tea Road").expect(200);
        payInTime();
    }

    @Test
    void aFilledInExportIsPreviewedAndThenRecordedOnce() {
        String export = new TestClient(admin.address().getPort(), admin.headers())
                .get("/api/admin/orders/export?buyer=" + URLEncoder.encode(AuthStub.nameOf(buyerId), UTF_8))
                .response()
                .body();
        String file = export.replace("1 Tea Road,,,", "1 Tea Road,,," + number);

        assertThat(upload("?dryRun=true&carrier=SF", file)
                        .expect(200)
                        .body()
                        .at("/preview/0/address/street")
                        .asString())
                .isEqualTo("1 Tea Road");
        assertThat(trackingNumberOf(orderId)).isEmpty();
        assertThat(counts(upload("?carrier=SF", file))).containsExactly(1L, 0L, 1L);
        assertThat(counts(upload("?carrier=SF", file))).containsExactly(0L, 1L, 1L);
        assertThat(trackingNumberOf(orderId)).isEqualTo(number);
    }

    @Test
    void oneBadRowRefusesAllAndEachIsNamed() {
        String file = "发货单\n运单号;订单号;快递公司\n1;@;顺丰\n2;@;顺丰\n3;#;顺丰\n4;nothing;顺丰\n7.31E+14;@;\n"
                .replace("@", orderId)
                .replace("#", second);

        assertThat(errorsOf(upload("", file)))
                .containsExactly(
                        "4 order_repeated", "5 not_shippable", "6 unknown_order", "7 cell_empty", "7 cell_shortened");
        assertThat(trackingNumberOf(orderId)).isEmpty();
        assertThat(counts(upload("?skipRows=4,5,6,7", file))).containsExactly(1L, 0L, 0L);
    }

    @Test
    void aLabelWithAnOldAddressOrAnotherParcelIsRefused() {
        setAddress("2 New Road").expect(200);
        String withRevision = "order_id,carrier,tracking_number,address_revision\n" + orderId + ",SF,";

        assertThat(errorsOf(upload("", HEADINGS + orderId + ",SF,1"))).containsExactly("2 address_revision_needed");
        assertThat(errorsOf(upload("", withRevision + "1,1"))).containsExactly("2 address_changed");
        upload("", withRevision + "1,2").expect(200);
        assertThat(errorsOf(upload("", withRevision + "9,2"))).containsExactly("2 other_shipment");
    }

    @Test
    void aNumberThatAnotherOrderHasIsWarnedOfAndAllowed() {
        service.sql("UPDATE orders SET status = 'PAID' WHERE id = ?", second);
        String first = HEADINGS + orderId + ",SF," + number + "\n";
        String again = second + ",SF," + number.toUpperCase(Locale.ROOT);

        assertThat(upload("?dryRun=true", first + again)
                        .body()
                        .at("/warnings/0/args/orderId")
                        .asString())
                .isEqualTo(orderId);
        upload("", first).expect(200);
        assertThat(upload("", HEADINGS + again)
                        .expect(200)
                        .body()
                        .at("/warnings/0/args/orderId")
                        .asString())
                .isEqualTo(orderId);
        assertThat(admin.get("/api/admin/orders?trackingNumber=" + number).each("id"))
                .containsExactly(second, orderId);
    }

    private Client.Answer upload(String query, String file) {
        return admin.withHeader("Content-Type", "text/csv").post(Uploads.SHIPMENTS_PATH + query, file);
    }

    private String trackingNumberOf(String id) {
        return admin.get("/api/admin/orders/" + id)
                .body()
                .at("/shipment/trackingNumber")
                .asString("");
    }

    private static List<Long> counts(Client.Answer answer) {
        return Stream.of("shipped", "unchanged", "withoutNumber")
                .map(answer.expect(200)::number)
                .toList();
    }

    private static List<String> errorsOf(Client.Answer answer) {
        return answer.expect(400)
                .body()
                .path("errors")
                .valueStream()
                .map(error ->
                        error.path("row").asInt() + " " + error.path("code").asString())
                .toList();
    }
}
