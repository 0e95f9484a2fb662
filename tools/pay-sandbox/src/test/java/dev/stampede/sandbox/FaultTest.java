package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import dev.stampede.common.api.Ids;
import dev.stampede.common.auth.AccessTokens;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FaultTest extends Scenario {

    @Test
    void onlyAnAdminSeesOrSetsFaults() {
        String buyer = "Bearer " + Sandbox.token(AccessTokens.BUYER_ROLE);
        for (String method : List.of("GET", "PUT")) {
            assertThat(sandbox.send(method, "/sandbox/faults", "{}").refusal()).isEqualTo("401 unauthenticated");
            assertThat(sandbox.send(method, "/sandbox/faults", "{}", "Authorization", buyer)
                            .refusal())
                    .isEqualTo("403 forbidden");
        }
    }

    @Test
    void aFaultOutOfRangeIsRefusedAndChangesNothing() {
        sandbox.faults("{\"duplicateCallbacks\":100}");

        assertThat(List.of(
                        "{\"duplicateCallbacks\":101}",
                        "{\"delayMillis\":-1}",
                        "{\"errorRate\":1.1}",
                        "{\"errorKind\":\"fire\"}",
                        "{\"typo\":1}"))
                .map(json -> sandbox.setFaults(json).refusal())
                .containsOnly("400 invalid_request");

        var faults = sandbox.send(
                "GET", "/sandbox/faults", "", "Authorization", "Bearer " + Sandbox.token(AccessTokens.ADMIN_ROLE));
        assertThat(faults.number("duplicateCallbacks")).isEqualTo(100);
        assertThat(faults.json().path("errorKind").asString()).isEqualTo("system_error");
    }

    @Test
    void aDroppedCallbackNeverComes() {
        sandbox.faults("{\"dropCallbacks\":true}");
        buy(Ids.newTimeId());
        sandbox.faults("{}");

        buy(number);

        awaitCounter("callbacksAcknowledged", 1);
        assertThat(receiver.received).hasSize(1);
    }

    @Test
    void duplicatesAreIdenticalAndAllUnderWayAtOnce() {
        sandbox.faults("{\"duplicateCallbacks\":19}");
        receiver.hold();

        buy(number);

        receiver.awaitCount(20);
        receiver.release();
        awaitCounter("callbacksAcknowledged", 20);
        assertThat(receiver.received.stream()
                        .map(copy -> copy.getMessage() + copy.getSignature())
                        .distinct())
                .hasSize(1);
    }

    @Test
    void aDelayedCallActsOnlyAfterItsDelay() {
        sandbox.faults("{\"delayMillis\":400}");
        long start = System.nanoTime();

        var prepay = CompletableFuture.runAsync(() -> sdk.prepay(order(number)));

        await().until(() -> sandbox.view(number).status() == 200);
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(400));
        prepay.join();
    }

    @Test
    void aFailedCallDoesNotAct() {
        sandbox.faults("{\"errorRate\":1}");
        assertThat(outcome(() -> sdk.prepay(order(number)))).isEqualTo("500 SYSTEM_ERROR");

        sandbox.faults("{\"errorRate\":1,\"errorKind\":\"frequency_limited\"}");
        assertThat(outcome(() -> sdk.prepay(order(number)))).isEqualTo("429 FREQUENCY_LIMITED");

        sandbox.faults("{\"errorRate\":1,\"errorKind\":\"html_502\"}");
        assertThatThrownBy(() -> sdk.prepay(order(number))).isInstanceOf(RuntimeException.class);
        var page = sandbox.get("/v3/refund/domestic/refunds/1");
        assertThat(page.status()).isEqualTo(502);
        assertThat(page.text()).startsWith("<html>");

        assertThat(sandbox.view(number).status()).isEqualTo(404);
        assertThat(sandbox.get("/v3/api-docs").status()).isEqualTo(200);
    }

    @Test
    void aCallWhoseReplyIsLostHasActed() {
        sandbox.faults("{\"errorRate\":1,\"errorKind\":\"lost_reply\"}");

        assertThat(outcome(() -> sdk.prepay(order(number)))).isEqualTo("500 SYSTEM_ERROR");
        assertThat(outcome(() -> sdk.close(number))).isEqualTo("500 SYSTEM_ERROR");

        assertThat(sandbox.view(number).json().path("tradeState").asString()).isEqualTo("CLOSED");
    }

    @Test
    void errorsCanBeLimitedToOneKindOfCall() {
        sandbox.faults("{\"errorRate\":1,\"errorCalls\":\"close\"}");
        sdk.prepay(order(number));

        assertThat(outcome(() -> sdk.close(number))).isEqualTo("500 SYSTEM_ERROR");
        assertThat(state()).isEqualTo(TradeStateEnum.NOTPAY);
    }

    @Test
    void acceptAfterCloseTakesMoneyForADeadTradeAndSaysSo() {
        String code = sdk.prepay(order(number));
        runOut("expires_at");
        sdk.close(number);
        sandbox.faults("{\"acceptAfterClose\":true}");

        assertThat(sandbox.pay(code).status()).isEqualTo(200);

        assertThat(state()).isEqualTo(TradeStateEnum.SUCCESS);
        awaitCounter("callbacksAcknowledged", 1);
    }
}
