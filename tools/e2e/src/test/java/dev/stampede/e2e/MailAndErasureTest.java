package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.e2e.shop.Shopper;
import dev.stampede.testkit.StubService;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What an account's owner is told, and what is left of them afterwards. */
class MailAndErasureTest {

    private static final Map<String, String> ADDRESS =
            Map.of("name", "Forget Me", "phone", "555 0199", "country", "CN", "city", "杭州", "street", "9 Secret Lane");

    private final Shop shop = Shop.SHARED;
    private final Shopper shopper = Shopper.register();

    @AfterEach
    void heal() {
        shop.heal();
    }

    @Test
    void aWaiterIsToldOfTheTurnTheParcelAndTheRefundAndADirectBuyerOfNoTurn() {
        Sale sale = Sale.withStock(1);
        Order.in(Sale.withStock(1), shopper.client());
        Order first = Order.in(sale, shop.newBuyer());
        var order = new Order(
                shopper.client(), sale.join(shopper.client()).expect(202).text("id"));

        first.cancel().expect(200);

        assertThat(shopper.awaitMail("your turn"))
                .contains("Pay ¥9.90 by", shop.gateway(0).url() + "/#/orders/" + order.id());
        ship(order.paid());
        assertThat(shopper.awaitMail("shipped")).contains("SF 123");
        order.refund().expect(200);
        order.awaitStatus("refunded");
        assertThat(shopper.awaitMail("refunded")).contains("¥9.90");
        shopper.client().get("/api/admin/inbox").expect(403);
    }

    @Test
    void aMailOutlivesTheDeathOfBothServices() {
        Order order = Order.in(Sale.withStock(1), shopper.client()).paid();
        Client admin = shop.admin();
        shop.instancesOf("auth").forEach(Instance::kill);
        admin.post("/api/admin/orders/" + order.id() + "/shipment", Map.of("carrier", "SF", "trackingNumber", "123"))
                .expect(200);
        shop.instancesOf("order").forEach(Instance::kill);

        shop.heal();

        assertThat(shopper.awaitMail("shipped")).contains("SF 123");
    }

    @Test
    void anErasedShopperIsInNoTableAndLosesTheirPlaceAndTheAmountsStay() {
        String webhook = shop.admin()
                .post("/api/admin/webhooks", Map.of("url", StubService.deadAddress()))
                .expect(201)
                .text("id");
        Order order = Order.in(Sale.withStock(1), shopper.client());
        shopper.client().insist("PUT", order.path() + "/address", ADDRESS).expect(200);
        order.paid();
        Sale line = Sale.withStock(1);
        line.order(shop.newBuyer());
        line.join(shopper.client()).expect(202);
        erase().expectProblem(409, "orders_open");
        ship(order);
        shopper.awaitMail("shipped");
        assertThat(tablesWith("Secret Lane")).containsExactly("orders", "webhook_messages");

        erase().expect(204);

        assertThat(Stream.of("Forget Me", "555 0199", "Secret Lane", shopper.name())
                        .flatMap(text -> tablesWith(text).stream()))
                .isEmpty();
        assertThat(shopper.mails("")).isEmpty();
        assertThat(shop.admin()
                        .get("/api/admin/orders/" + order.id())
                        .expect(200)
                        .number("totalCents"))
                .isEqualTo(990);
        await().until(() -> shopper.client().get("/api/orders").status() == 401
                && line.show().number("waiting") == 0);
        shop.admin().insist("DELETE", "/api/admin/webhooks/" + webhook, null).expect(204);
    }

    private Answer erase() {
        return shopper.client().post("/api/auth/erase", Map.of("currentPassword", Shopper.PASSWORD));
    }

    private void ship(Order order) {
        shop.admin()
                .post("/api/admin/orders/" + order.id() + "/shipment", Map.of("carrier", "SF", "trackingNumber", "123"))
                .expect(200);
    }

    /** Searches every text column of auth and of order. */
    private List<String> tablesWith(String text) {
        return Stream.of("auth", "order")
                .flatMap(service -> shop.mysql.query(service, """
                                SELECT CONCAT(table_name, ' WHERE INSTR(CAST(`', column_name, '` AS BINARY), ?)') FROM information_schema.columns
                                WHERE table_schema = DATABASE() AND data_type REGEXP 'char|text|json|blob' ORDER BY table_name""").stream()
                        .filter(search -> !shop.mysql
                                .query(service, "SELECT 1 FROM " + search, text)
                                .isEmpty()))
                .map(search -> search.substring(0, search.indexOf(' ')))
                .distinct()
                .toList();
    }
}
