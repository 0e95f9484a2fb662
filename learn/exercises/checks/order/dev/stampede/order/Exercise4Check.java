package dev.stampede.order;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.order.payment.UnpaidOrder;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.TestClient;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class Exercise4Check extends UnpaidOrder {

    private final String path = "/api/orders/" + orderId;

    @Test
    void theBuyerAndTheAdminSeeTheNoteUntilItIsEmptied() {
        assertThat(setNote(buyer, " 生日快乐 🎂 ").expect(200).text("note")).isEqualTo("生日快乐 🎂");

        assertThat(buyer.get(path).text("note")).isEqualTo("生日快乐 🎂");
        assertThat(admin.get("/api/admin/orders/" + orderId).text("note")).isEqualTo("生日快乐 🎂");
        assertThat(setNote(buyer, " ").expect(200).body().has("note")).isFalse();
    }

    @Test
    void badRequestsAreRefusedAndChangeNothing() {
        setNote(buyer, "茶".repeat(200)).expect(200);

        setNote(buyer, "茶".repeat(201)).expect(400);
        buyer.send("PUT", path + "/note", Map.of()).join().expect(400);
        setNote(service.asBuyer(service.newId()), "not mine").expect(404);
        buyer.send("PUT", "/api/orders/nonsense/note", Map.of("note", "x"))
                .join()
                .expect(404);
        assertThat(buyer.get(path).text("note")).isEqualTo("茶".repeat(200));
    }

    @Test
    void itCanChangeUntilTheParcelHasLeft() {
        setAddress("1 Tea Road").expect(200);
        payInTime();
        setNote(buyer, "in time").expect(200);
        admin.post("/api/admin/orders/" + orderId + "/shipment", Map.of("carrier", "SF", "trackingNumber", "1"))
                .expect(200);

        setNote(buyer, "too late").expect(409, "already_shipped");
        assertThat(buyer.get(path).text("note")).isEqualTo("in time");
    }

    @Test
    void theExportHasItInItsLastColumnAsText() {
        setNote(buyer, "=1+1").expect(200);

        List<String> rows = new TestClient(admin.address().getPort(), admin.headers())
                .get("/api/admin/orders/export?orderId=" + orderId)
                .expect(200)
                .response()
                .body()
                .lines()
                .toList();

        assertThat(rows.getFirst()).endsWith(",note");
        assertThat(rows.getLast())
                .as("a spreadsheet must not run it as a formula")
                .endsWith(",'=1+1");
    }

    @Test
    void itGoesWhenItsBuyersAccountIsErased() {
        setNote(buyer, "for Li Na").expect(200);

        service.asService().post("/internal/buyers/" + buyerId + "/erasure").expect(204);

        assertThat(buyer.get(path).body().has("note")).isFalse();
    }

    /** No browser runs here, so try the page yourself too. */
    @Test
    void theOrdersPageSendsIt() throws IOException {
        String code = Files.readString(Repository.ROOT.resolve("web/src/shop/orders.js"))
                .replaceAll("(?s)/\\*.*?\\*/|// [^\\n]*", "");

        assertThat(code.matches("(?s).*\"PUT\",[^;]*/note.*"))
                .as("orders.js sends a PUT to the new route")
                .isTrue();
        assertThat(code.contains(".note"))
                .as("orders.js shows the order's note")
                .isTrue();
    }

    private Client.Answer setNote(Client caller, String note) {
        return caller.send("PUT", path + "/note", Map.of("note", note)).join();
    }
}
