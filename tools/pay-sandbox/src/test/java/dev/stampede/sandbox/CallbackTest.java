package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.wechat.pay.java.core.notification.NotificationParser;
import com.wechat.pay.java.service.payments.model.Transaction;
import dev.stampede.common.api.Ids;
import dev.stampede.testkit.Deadlines;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CallbackTest extends Scenario {

    private final NotificationParser parser = new NotificationParser(sdk.config);

    @Test
    void racingPaymentsMakeOneCallbackThatSaysWhatAQuerySays() {
        String code = sdk.prepay(order(number));

        assertThat(atOnce(10, _ -> sandbox.pay(code).status())).containsOnly(200);

        awaitCounter("callbacksAcknowledged", 1);
        assertThat(receiver.received).singleElement().satisfies(callback -> {
            assertThat(callback.getBody()).contains("TRANSACTION.SUCCESS").doesNotContain(number);
            assertThat(parser.parse(callback, Transaction.class))
                    .usingRecursiveComparison()
                    .isEqualTo(sdk.query(number));
        });
        assertThat(secondsToRetry()).isEmpty();
    }

    @Test
    void aRefusedCallbackIsRetriedOnWeChatsScheduleAndThenGivenUp() {
        receiver.status = 500;
        buy(number);
        awaitCounter("callbacksFailed", 1);
        assertThat(secondsToRetry().getFirst()).isBetween(10, 16);

        retryNowAfter(3);
        awaitCounter("callbacksFailed", 2);
        assertThat(secondsToRetry().getFirst()).isBetween(170, 181);

        retryNowAfter(15);
        awaitCounter("callbacksFailed", 3);
        assertThat(secondsToRetry()).isEmpty();
    }

    @Test
    void aRestartKeepsTradesAndPendingCallbacksButNoFaults() {
        receiver.status = 500;
        buy(number);
        awaitCounter("callbacksFailed", 1);
        Transaction before = sdk.query(number);
        receiver.status = 200;
        sandbox.faults("{\"errorRate\":1}");

        sandbox.restart();
        retryNowAfter(1);

        awaitCounter("callbacksAcknowledged", 1);
        assertThat(parser.parse(receiver.received.getLast(), Transaction.class))
                .usingRecursiveComparison()
                .isEqualTo(before);
        assertThat(sdk.query(number)).usingRecursiveComparison().isEqualTo(before);
    }

    @Test
    void aSlowReceiverGetsOnlyItsShareAndHoldsUpNobody() {
        Deadlines.keptBy(() -> {
            try (var slow = new Receiver()) {
                slow.hold();
                List<String> codes = Stream.generate(() -> order(Ids.newTimeId()))
                        .limit(40)
                        .map(order -> {
                            order.setNotifyUrl(slow.url());
                            return sdk.prepay(order);
                        })
                        .toList();
                String other = Ids.newTimeId();
                Instant firstIsGivenUp = Instant.now().plusSeconds(5);
                codes.forEach(sandbox::pay);
                await().until(() -> slow.received.size() >= 32);

                buy(other);

                await().until(() -> sandbox.view(other).number("callbacksAcknowledged") == 1);
                int held = slow.received.size();
                Deadlines.stillBefore(firstIsGivenUp);
                assertThat(held).isEqualTo(32);
                slow.release();
                slow.awaitCount(40);
            }
        });
    }

    @Test
    void aCallbackUnansweredForFiveSecondsHasFailed() {
        receiver.hold();
        buy(number);

        awaitCounter("callbacksFailed", 1);

        assertThat(receiver.received).hasSize(1);
    }

    private List<Integer> secondsToRetry() {
        String sql =
                "SELECT TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), due_at) FROM callbacks WHERE out_trade_no = ? AND due_at IS NOT NULL";
        return sandbox.sql(sql, number).stream().map(Integer::valueOf).toList();
    }

    private void retryNowAfter(int attempts) {
        sandbox.sql(
                "UPDATE callbacks SET attempts = ?, due_at = UTC_TIMESTAMP() WHERE out_trade_no = ? AND due_at IS NOT NULL",
                attempts,
                number);
    }
}
