package dev.stampede.order.payment;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.payment.CodeRefusal;
import dev.stampede.order.ProviderStub.Call;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.orders.Transitions;
import dev.stampede.order.provider.PaymentProvider;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionTemplate;
import tools.jackson.databind.JsonNode;

/** An order does not expire because the shop refused its buyer a code. */
class DeadlineTest extends UnpaidOrder {
    private final Instant payBy = currentPayBy();

    @Test
    void aRefusedBuyerHasAMinuteAfterTheTimeTheyWereToldToReturn() {
        var refusal = refusal(buyerId, -1, 20);

        report(refusal);
        report(refusal);

        assertThat(currentPayBy()).isEqualTo(payBy.plusSeconds(80));
    }

    @Test
    void aDeadlineThatMovesAfterTheOrderWasFoundOverdueStillCounts() {
        report(refusal(buyerId, -1, 20));

        service.bean(Transitions.class).expireUnstarted(List.of(orderId), payBy.plusSeconds(1));

        assertThat(status(orderId)).isEqualTo("unpaid");
    }

    @Test
    void aDeadlineThatMovesWhileTheTradeIsBeingClosedMovesBack() {
        report(refusal(buyerId, -1, 20));

        service.bean(Transitions.class).endClosed(orderId, OrderStatus.EXPIRED, payBy.plusSeconds(1));

        assertThat(status(orderId)).isEqualTo("expired");
        assertThat(currentPayBy()).isEqualTo(payBy.plusSeconds(1));
    }

    @Test
    void aBuyerWithTimeEnoughOrWhoCameTooLateOrAStrangerMovesNothing() {
        report(refusal(buyerId, -300, -299), refusal(buyerId, 1, 2), refusal(service.newId(), -1, 20));

        assertThat(currentPayBy()).isEqualTo(payBy);
    }

    @Test
    void aBuyerWhoHasLongHadACodeMovesNothing() {
        startPayment();

        report(refusal(buyerId, -1, 20));

        assertThat(currentPayBy()).isEqualTo(payBy);
    }

    @Test
    void aBuyerWhoChangesTheWayToPayGainsNoTime() {
        startPayment();
        provider.refuse(Call.PREPAY, orderId + "-2", 500, "SYSTEM_ERROR");
        askForLink("203.0.113.7").expect(503, "unavailable");

        report(refusal(buyerId, -1, 20));

        assertThat(currentPayBy()).isEqualTo(payBy);
    }

    @Test
    void aRefusalByTheProviderMovesNothingButALaterOutageDoes() {
        provider.refuse(Call.PREPAY, orderId, 403, "NO_AUTH");
        Instant askedAt = Instant.now();
        askForLink("203.0.113.7").expect(503, "provider_refused");

        report(new CodeRefusal(orderId, buyerId, askedAt, payBy));
        assertThat(currentPayBy()).isEqualTo(payBy);

        report(refusal(buyerId, -1, 20));
        assertThat(currentPayBy()).isEqualTo(payBy.plusSeconds(80));
    }

    @Test
    void aShopWithNoMerchantMovesNothing() {
        var noMerchant = (PaymentProvider) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {PaymentProvider.class}, (_, _, _) -> false);
        var controller = new DeadlineController(
                service.bean(OrderMapper.class),
                service.bean(PaymentMapper.class),
                noMerchant,
                service.bean(TransactionTemplate.class));

        controller.extendDeadlines(List.of(refusal(buyerId, -1, 20)));

        assertThat(currentPayBy()).isEqualTo(payBy);
    }

    @Test
    void anOverdueOrderWaitsForItsRunningPrepay() {
        startPayment();
        service.sql("UPDATE payments SET code_url = NULL WHERE order_id = ?", orderId);
        makeOverdue();

        pollUntil(() -> provider.bodiesAt("/v3/pay/transactions/out-trade-no/" + orderId)
                        .size()
                >= 2);

        assertThat(status(orderId)).isEqualTo("unpaid");
        service.sql("UPDATE payments SET next_prepay_at = '2000-01-01' WHERE order_id = ?", orderId);
        pollUntilStatus("expired");
    }

    @Test
    void refusalsOneAfterAnotherKeepTheOrderForAnHourAtMost() {
        report(IntStream.range(0, 100)
                .mapToObj(i -> refusal(buyerId, i * 50 - 1, i * 50))
                .toArray(CodeRefusal[]::new));
        report(refusal(buyerId, 3599, 3600));

        assertThat(currentPayBy()).isEqualTo(payBy.plus(Duration.ofHours(1)));
    }

    @Test
    void aPrepayIsRepeatedUnchangedAfterTheDeadlineHasMoved() {
        provider.refuse(Call.PREPAY, orderId, 500, "SYSTEM_ERROR");
        buyer.post(paymentPath).expect(503);
        report(refusal(buyerId, -1, 0));
        provider.answerNormally(Call.PREPAY, orderId);

        startPayment();

        List<JsonNode> prepays = provider.prepays(orderId);
        assertThat(prepays).hasSize(2).containsOnly(prepays.getFirst());
        assertThat(OffsetDateTime.parse(prepays.getFirst().path("time_expire").asString())
                        .toInstant())
                .isAfter(currentPayBy());
    }

    /** The times are in seconds from the order's first deadline. */
    private CodeRefusal refusal(long buyer, int askedAt, int retryAt) {
        return new CodeRefusal(orderId, buyer, payBy.plusSeconds(askedAt), payBy.plusSeconds(retryAt));
    }

    private void report(CodeRefusal... refusals) {
        service.asService().post("/internal/code-refusals", List.of(refusals)).expect(204);
    }

    private Instant currentPayBy() {
        return Instant.parse(buyer.get("/api/orders/" + orderId).expect(200).text("payBy"));
    }
}
