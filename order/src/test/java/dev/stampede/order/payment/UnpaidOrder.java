package dev.stampede.order.payment;

import static dev.stampede.order.OrderService.soon;

import dev.stampede.contracts.BuyerAddress;
import dev.stampede.order.CartOrders;
import dev.stampede.order.Client;
import dev.stampede.order.Client.Answer;
import dev.stampede.order.ProviderStub;
import dev.stampede.order.orders.OrderEvent;
import dev.stampede.testkit.TestRedis;
import io.lettuce.core.ZAddArgs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ApplicationEventMulticaster;
import tools.jackson.databind.json.JsonMapper;

/** Each test begins with an unpaid order that holds 2 of a product's 10 units. */
public abstract class UnpaidOrder extends CartOrders {

    static final String POLLING_QUEUE = "payments:due";
    static final long TOTAL = 2 * PRICE;

    final ProviderStub provider = service.provider;
    protected final long tea = productWithStock(10);
    protected final String orderId = order(tea, 2);
    final String paymentPath = "/api/orders/" + orderId + "/payment";
    final String cancelPath = "/api/orders/" + orderId + "/cancel";
    protected final String refundPath = "/api/admin/orders/" + orderId + "/refund";

    /** The types of the events that this order has published, oldest first. */
    final List<String> events = new CopyOnWriteArrayList<>();

    private final ApplicationListener<?> listener = ApplicationListener.<Object>forPayload(payload -> {
        if (payload instanceof OrderEvent event && event.orderId().equals(orderId)) {
            events.add(event.type());
        }
    });

    @BeforeEach
    protected void listenForEvents() {
        service.bean(ApplicationEventMulticaster.class).addApplicationListener(listener);
    }

    @AfterEach
    protected void stopListening() {
        service.bean(ApplicationEventMulticaster.class).removeApplicationListener(listener);
    }

    protected Answer setAddress(String street) {
        var address = Map.of(
                "name",
                " 张三\n",
                "phone",
                "＋86 138 0013 8000",
                "country",
                "中国",
                "region",
                "",
                "city",
                "杭州",
                "street",
                street);
        return buyer.send("PUT", "/api/orders/" + orderId + "/address", address).join();
    }

    /** Returns the payment code. */
    protected String startPayment() {
        return buyer.post(paymentPath).expect(200).text("codeUrl");
    }

    Answer askForLink(String address) {
        return buyer.withHeader(BuyerAddress.HEADER, address).post(paymentPath, Map.of("method", "h5"));
    }

    /** Records a parcel in the order's row. */
    void setShipment() {
        service.sql(
                "UPDATE orders SET shipment = ? WHERE id = ?",
                "{\"carrier\": \"SF\", \"trackingNumber\": \"1\", \"shippedAt\": \"2030-01-01T00:00:00Z\"}",
                orderId);
    }

    /** The numbers of the refunds that the shop has requested for this order. */
    List<String> refundNumbers() {
        return provider.bodiesAt("/v3/refund/domestic/refunds").stream()
                .map(body ->
                        JsonMapper.shared().readTree(body).path("out_refund_no").asString())
                .filter(number -> number.startsWith(orderId))
                .distinct()
                .toList();
    }

    protected void payInTime() {
        startPayment();
        provider.pay(orderId);
        sendCallback().join().expect(204);
    }

    CompletableFuture<Answer> sendCallback() {
        String body = provider.callbackBody(orderId);
        return signing(body, Instant.now()).send("POST", CallbackController.PATH, body);
    }

    /** A client with the provider's signature for that body. */
    Client signing(String body, Instant time) {
        return new Client(buyer.address(), provider.signatureHeaders(body, time));
    }

    void makeOverdue() {
        service.sql("UPDATE orders SET pay_by = created_at WHERE id = ?", orderId);
    }

    /** Keeps the payment due, so that the test need not wait out the polling interval. */
    protected void pollUntil(Callable<Boolean> condition) {
        soon().until(() -> {
            TestRedis.SHARED.commands().zadd(POLLING_QUEUE, ZAddArgs.Builder.xx(), 0, orderId);
            return condition.call();
        });
    }

    void pollUntilStatus(String wanted) {
        pollUntil(() -> status(orderId).equals(wanted));
    }

    boolean isInPollingQueue() {
        return TestRedis.SHARED.commands().zscore(POLLING_QUEUE, orderId) != null;
    }

    /** What the admin's list of stuck orders says about this one; empty if it is not listed. */
    String paymentProblem() {
        Answer stuck = admin.get("/api/admin/orders?stuck=true&limit=200").expect(200);
        int index = stuck.each("id").indexOf(orderId);
        return index < 0 ? "" : stuck.each("paymentProblem").get(index);
    }
}
