package dev.stampede.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.lettuce.core.ZAddArgs;
import org.awaitility.core.ThrowingRunnable;

/** An order, as its buyer and the buyer's phone see it. */
public record Order(Client buyer, String id) {

    private static final Shop shop = Shop.SHARED;

    /** Buys one unit, and returns once its order is stored. */
    public static Order in(Sale sale, Client buyer) {
        var order = new Order(buyer, sale.buy(buyer).expect(202).text("id"));
        await().until(() -> order.show().status() == 200);
        return order;
    }

    public Answer show() {
        return buyer.get(path());
    }

    public String status() {
        return show().expect(200).text("status");
    }

    /** Brings its next poll forward meanwhile, which spares each test the five seconds in between. */
    public void awaitStatus(String status) {
        awaitPolling(() -> assertThat(status()).isEqualTo(status));
    }

    public void awaitPolling(ThrowingRunnable assertion) {
        await().untilAsserted(() -> {
            shop.redis.commands().zadd(Sandbox.QUEUE, ZAddArgs.Builder.xx(), 0, id);
            assertion.run();
        });
    }

    /** At the poller's own pace. */
    public void awaitPaidUnhurried() {
        await().untilAsserted(() -> assertThat(status()).isEqualTo("paid"));
    }

    public String path() {
        return "/api/orders/" + id;
    }

    public Answer askToPay() {
        return buyer.post(path() + "/payment", null);
    }

    public String code() {
        return askToPay().expect(200).text("codeUrl");
    }

    public Order paid() {
        Sandbox.pay(code()).expect(200);
        awaitStatus("paid");
        return this;
    }

    public Answer cancel() {
        return buyer.post(path() + "/cancel", null);
    }

    public Answer refund() {
        return shop.admin().post("/api/admin/orders/" + id + "/refund", null);
    }

    public Answer atProvider() {
        return shop.anonymous().get("/sandbox/transactions/" + id);
    }

    /** Changes its row behind the shop's back. */
    public void set(String assignments) {
        shop.mysql.query("order", "UPDATE orders SET " + assignments + " WHERE id = ?", id);
    }

    public boolean isPolled() {
        return shop.redis.commands().zscore(Sandbox.QUEUE, id) != null;
    }
}
