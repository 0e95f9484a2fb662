package dev.stampede.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A sale that a test has made. */
public record Sale(String id) {

    private static final Shop shop = Shop.SHARED;

    /** An open sale with units of its own. {@code fields} are further names and values for the request. */
    public static Sale withStock(int stock, Object... fields) {
        return new Sale(create(stock, fields).expect(201).text("id"));
    }

    /** The newest, such as one that a load tool has made. */
    public static Sale latest() {
        return new Sale(shop.mysql
                .query("seckill", "SELECT MAX(id) FROM sales WHERE demo_key IS NULL")
                .getFirst());
    }

    public static Answer create(int stock, Object... fields) {
        Instant now = Instant.now();
        var request = new HashMap<String, Object>(Map.of(
                "productId",
                "1",
                "priceCents",
                990,
                "stock",
                stock,
                "startsAt",
                now.minusSeconds(60),
                "endsAt",
                now.plusSeconds(3600)));
        request.put("fromInventory", false);
        for (int i = 0; i < fields.length; i += 2) {
            request.put((String) fields[i], fields[i + 1]);
        }
        return shop.admin().post("/api/admin/sales", request);
    }

    public String purchases() {
        return "/api/sales/" + id + "/purchases";
    }

    public Answer buy(Client buyer) {
        return buy(buyer, UUID.randomUUID().toString(), null);
    }

    public Answer buy(Client buyer, int quantity) {
        return buy(buyer, UUID.randomUUID().toString(), Map.of("quantity", quantity));
    }

    public Answer buy(Client buyer, String key, Object body) {
        return buyer.post(purchases(), body, "Idempotency-Key", key);
    }

    public Answer join(Client buyer) {
        return buy(buyer, UUID.randomUUID().toString(), Map.of("wait", true));
    }

    public Answer leave(Client buyer, String ticketId) {
        return buyer.insist("DELETE", "/api/sales/" + id + "/tickets/" + ticketId, null);
    }

    public String events() {
        return "/api/sales/" + id + "/tickets/events";
    }

    /** Buys, and returns the id of the order once it is stored. */
    public String order(Client buyer) {
        String ticket = buy(buyer).expect(202).text("id");
        settle();
        return ticket;
    }

    public Answer show() {
        return shop.anonymous().get("/api/sales/" + id).expect(200);
    }

    public List<String> ticketStatuses(Client buyer) {
        return buyer.get("/api/sales/" + id + "/tickets").expect(200).each("items", "status");
    }

    public Answer restock(int quantity, String key) {
        return shop.admin()
                .post("/api/admin/sales/" + id + "/restock", Map.of("quantity", quantity), "Idempotency-Key", key);
    }

    public Answer close() {
        return shop.admin().post("/api/admin/sales/" + id + "/close", null).expect(200);
    }

    public Answer audit() {
        return shop.admin().get("/api/admin/sales/" + id + "/audit").expect(200);
    }

    /** An audit that does not ask the payment provider. */
    public Answer units() {
        return shop.admin()
                .get("/api/admin/sales/" + id + "/audit?provider=false")
                .expect(200);
    }

    /** Waits until nothing is in flight, and returns the audit, which must hold. */
    public Answer settle() {
        Answer audit = await().until(
                        this::audit,
                        it -> it.number("queued") == 0
                                && it.body().path("atRest").asBoolean());
        assertThat(audit.body().path("ok").asBoolean()).as(audit.toString()).isTrue();
        return audit;
    }

    /** A column of the live orders, straight from MySQL. */
    public List<String> liveOrders(String column) {
        return shop.mysql.query(
                "order", "SELECT " + column + " FROM orders WHERE sale_id = ? AND status IN ('UNPAID', 'PAID')", id);
    }

    /** Every 202 has exactly one order, and there is no other. */
    public void expectOrdersFor(List<Answer> answers) {
        settle();
        assertThat(liveOrders("id"))
                .containsExactlyInAnyOrderElementsOf(answers.stream()
                        .filter(Answer::accepted)
                        .map(answer -> answer.text("id"))
                        .toList());
    }

    public String key() {
        return "sale:" + tag() + ":" + id;
    }

    public String stream() {
        return "orders:" + tag() + ":tickets";
    }

    public String dueLines() {
        return "lines:" + tag();
    }

    private String tag() {
        return "{p" + Long.parseLong(id) % 8 + "}";
    }
}
