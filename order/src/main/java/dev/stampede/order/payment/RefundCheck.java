package dev.stampede.order.payment;

import dev.stampede.order.orders.Order;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.RefundState;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Makes a refund if the provider has none, and else reads how far it has come. It is safe to run twice. */
@Component
class RefundCheck {
    private final PaymentMapper payments;
    private final PaymentTransactions transactions;
    private final PaymentProvider provider;

    RefundCheck(PaymentMapper payments, PaymentTransactions transactions, PaymentProvider provider) {
        this.payments = payments;
        this.transactions = transactions;
        this.provider = provider;
    }

    /** Returns when to check again. */
    Instant run(Order order, Payment payment) {
        RefundState refund = provider.queryRefund(payment.refundNumber()).orElse(null);
        if (refund == null) {
            act(order, payment, provider.refund(payment.tradeNumber(), payment.refundNumber(), order.totalCents()));
            // One early check, because a refund to a WeChat wallet is often done within seconds.
            return Instant.now().plus(PollingSchedule.SHORTEST_INTERVAL);
        }
        act(order, payment, refund);
        return PollingSchedule.forRefund(Instant.now(), payment.requestedAt());
    }

    /** A refused refund waits for a person, such as to top up the merchant's balance. Other failures may pass sooner. */
    Instant retryAt(Payment payment, ProviderFailure failure) {
        return failure.kind() == ProviderFailure.Kind.REFUSED
                ? PollingSchedule.forRefund(Instant.now(), payment.requestedAt())
                : PollingSchedule.byAge(Instant.now(), payment.requestedAt());
    }

    private void act(Order order, Payment payment, RefundState refund) {
        switch (refund.status()) {
            case SUCCESS -> transactions.finishRefund(order);
            case PROCESSING -> {}
            case CLOSED -> {
                payments.markRefundClosed(order.id(), payment.refundAttempt());
                throw new ProviderFailure(
                        ProviderFailure.Kind.REFUSED, "The refund is CLOSED. Refund the order again to repeat it.");
            }
            case ABNORMAL ->
                throw new ProviderFailure(
                        ProviderFailure.Kind.REFUSED,
                        "The refund is ABNORMAL. Settle it in WeChat Pay's merchant platform.");
        }
    }
}
