package dev.stampede.order.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.order.Client.Answer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A unit that has shipped comes back only when the admin says so. */
class RestockTest extends UnpaidOrder {

    @ParameterizedTest(name = "shipped: {0}, body: {1}")
    @CsvSource(
            delimiter = '|',
            value = {
                "false | {}                  | 10",
                "false | {\"restock\":false} | 8",
                "true  | {}                  | 8",
                "true  | {\"restock\":true}  | 10"
            })
    void aRefundRestocksBeforeShippingUnlessTheAdminSaysOtherwise(boolean shipped, String body, long available) {
        payInTime();
        if (shipped) {
            setShipment();
        }

        admin.post(refundPath, body).expect(200);

        assertThat(available(tea)).isEqualTo(available);
    }

    @Test
    void unitsStayGoneThroughRepeatsAndComeBackOnce() {
        payInTime();
        admin.post(refundPath, Map.of("restock", false)).expect(200);
        admin.post(refundPath).expect(200);
        buyer.post(cancelPath).expect(200);
        pollUntil(() -> !refundNumbers().isEmpty());
        provider.endRefund(orderId, "SUCCESS");
        pollUntilStatus("refunded");
        sendCallback().join().expect(204);
        admin.post("/api/admin/orders/" + orderId + "/cancel").expect(200);
        assertThat(available(tea)).isEqualTo(8);

        atOnce(8, _ -> admin.send("POST", refundPath, Map.of("restock", true))).forEach(it -> it.expect(200));

        assertThat(available(tea)).isEqualTo(10);
        assertThat(refundNumbers()).containsExactly(orderId);
    }

    @Test
    void ofARefundAndAShipmentAtOnceOnlyOneGetsTheUnits() {
        setAddress("1 West Lake Road").expect(200);
        payInTime();

        var shipment = admin.send(
                "POST", "/api/admin/orders/" + orderId + "/shipment", Map.of("carrier", "SF", "trackingNumber", "1"));
        admin.post(refundPath).expect(200);

        assertThat(List.of((long) shipment.join().status(), available(tea)))
                .isIn(List.of(200L, 8L), List.of(409L, 10L));
    }

    @Test
    void aSalesUnitsThatAreGoneStayInItsLedgerAndInTheTicketsThatRebuildIt() {
        long saleId = moveTheOrderToASale();
        payInTime();
        setShipment();

        admin.post(refundPath).expect(200);

        assertSale(saleId, 2, "ordered");
        admin.post(refundPath, Map.of("restock", true)).expect(200);
        assertSale(saleId, 0, "released");
    }

    @Test
    void aBodyOfTheWrongKindIsRefusedAndRefundsNothing() {
        payInTime();

        admin.post(refundPath, Map.of("restock", "perhaps")).expect(400);
        assertThat(admin.post(refundPath, Map.of("refundNumber", "a/b"))
                        .expect(400)
                        .text("detail"))
                .contains("refundNumber must be");

        assertThat(status(orderId)).isEqualTo("paid");
    }

    private long moveTheOrderToASale() {
        long saleId = service.newId();
        service.sql(
                "INSERT INTO sale_ledger (sale_id, epoch, total, limit_per_buyer, held) VALUES (?, 0, 5, 2, 2)",
                saleId);
        service.sql("INSERT INTO sale_buyers (sale_id, buyer_id, held) VALUES (?, ?, 2)", saleId, buyerId);
        service.sql("UPDATE orders SET sale_id = ? WHERE id = ?", saleId, orderId);
        return saleId;
    }

    private void assertSale(long saleId, long gone, String ticketStatus) {
        String path = "/internal/sales/" + saleId;
        Answer tally = service.asService().get(path + "/tally?group=" + saleId).expect(200);
        assertThat(tally.number("gone")).isEqualTo(gone);
        assertThat(tally.body().path("problems")).isEmpty();
        Answer tickets = service.asService().get(path + "/tickets?ticketId=");
        assertThat(tickets.body().findValuesAsString("status")).containsExactly(ticketStatus);
    }
}
