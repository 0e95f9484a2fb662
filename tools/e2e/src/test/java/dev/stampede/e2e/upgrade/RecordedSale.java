package dev.stampede.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;

/** A sale, reached through the public API. It records every purchase that got a 202, from either version. */
final class RecordedSale {

    /** A purchase that was accepted, and the ticket that it got then. */
    record Purchase(Client buyer, String key, Map<String, ?> body, JsonNode ticket) {

        /** The ticket's id, which is also its order's. */
        String id() {
            return ticket.path("id").asString();
        }

        String orderPath() {
            return "/api/orders/" + id();
        }

        String adminPath() {
            return "/api/admin/orders/" + id();
        }

        String orderStatus() {
            return buyer.get(orderPath()).expect(200).text("status");
        }

        void cancel() {
            buyer.post(orderPath() + "/cancel", null).expect(200);
        }
    }

    final String id;

    private final Client admin;
    private final Queue<Purchase> purchases = new ConcurrentLinkedQueue<>();

    /** An open sale. {@code fields} adds to the request, or overrides it. */
    RecordedSale(Client admin, int stock, Map<String, ?> fields) {
        var request = new HashMap<String, Object>();
        request.put("productId", "1");
        request.put("priceCents", 990);
        request.put("stock", stock);
        request.put("payWithinSeconds", 3600);
        request.put("startsAt", Instant.now().minusSeconds(60));
        request.put("endsAt", Instant.now().plus(Duration.ofDays(2)));
        request.putAll(fields);
        this.admin = admin;
        this.id = admin.post("/api/admin/sales", request).expect(201).text("id");
    }

    String path() {
        return "/api/sales/" + id;
    }

    String adminPath() {
        return "/api/admin/sales/" + id;
    }

    List<Purchase> purchases() {
        return List.copyOf(purchases);
    }

    /** For a purchase that is a repeat, or should be refused. It is not recorded. */
    Answer send(Client buyer, String key, Map<String, ?> body) {
        return buyer.post(path() + "/purchases", body, "Idempotency-Key", key);
    }

    Purchase buy(Client buyer, String key, int quantity) {
        return accept(buyer, key, Map.of("quantity", quantity));
    }

    Purchase join(Client buyer, String key) {
        return accept(buyer, key, Map.of("wait", true));
    }

    void leave(Purchase waiting) {
        waiting.buyer()
                .insist("DELETE", path() + "/tickets/" + waiting.id(), null)
                .expect(204);
    }

    Answer restock(int quantity, String key) {
        return admin.post(adminPath() + "/restock", Map.of("quantity", quantity), "Idempotency-Key", key);
    }

    Answer show() {
        return admin.get(path()).expect(200);
    }

    Answer draw() {
        return admin.get(adminPath() + "/draw");
    }

    List<JsonNode> ticketsOf(Client buyer) {
        return allPages(buyer, path() + "/tickets?limit=25");
    }

    /** The purchase's ticket as it is now. */
    JsonNode ticket(Purchase purchase) {
        return ticketsOf(purchase.buyer()).stream()
                .filter(ticket -> ticket.path("id").asString().equals(purchase.id()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("Sale " + id + " has lost the ticket " + purchase.ticket()));
    }

    String statusOf(Purchase purchase) {
        return ticket(purchase).path("status").asString();
    }

    List<JsonNode> orders() {
        return allPages(admin, "/api/admin/orders?limit=200&saleId=" + id);
    }

    Answer audit() {
        return admin.get(adminPath() + "/audit").expect(200);
    }

    /** Waits until nothing is in flight, and returns the audit, which must hold. */
    Answer settle() {
        Answer audit = await().until(
                        this::audit,
                        it -> it.number("queued") == 0
                                && it.body().path("atRest").asBoolean());
        assertThat(audit.body().path("ok").asBoolean()).as(audit.toString()).isTrue();
        return audit;
    }

    @Override
    public String toString() {
        return "sale " + id;
    }

    private Purchase accept(Client buyer, String key, Map<String, ?> body) {
        var purchase = new Purchase(
                buyer, key, body, send(buyer, key, body).expect(202).body());
        purchases.add(purchase);
        return purchase;
    }

    private static List<JsonNode> allPages(Client caller, String path) {
        var items = new ArrayList<JsonNode>();
        JsonNode page = caller.get(path).expect(200).body();
        items.addAll(page.path("items").values());
        while (page.hasNonNull("next")) {
            page = caller.get(path + "&cursor=" + page.path("next").asString())
                    .expect(200)
                    .body();
            items.addAll(page.path("items").values());
        }
        return items;
    }
}
