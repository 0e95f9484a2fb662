package dev.stampede.order.payment;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Order;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.RefundState;
import dev.stampede.order.provider.Trade;
import java.time.Duration;
import java.time.Instant;
import org.springframework.stereotype.Component;

/** Makes a refund if the provider has none, and else reads how far it has come. It is safe to run twice. */
@Component
class RefundCheck {
    private enum Progress {
        JUST_REQUESTED,
        UNDER_WAY,
        DONE,
        CLOSED
    }

    private final PaymentMapper payments;
    private final ExtraPaymentMapper extraPayments;
    private final OutsideRefunds outsideRefunds;
    private final PaymentTransactions transactions;
    private final PaymentProvider provider;

    RefundCheck(
            PaymentMapper payments,
            ExtraPaymentMapper extraPayments,
            OutsideRefunds outsideRefunds,
            PaymentTransactions transactions,
            PaymentProvider provider) {
        this.payments = payments;
        this.extraPayments = extraPayments;
        this.outsideRefunds = outsideRefunds;
        this.transactions = transactions;
        this.provider = provider;
    }

    /** Follows the refund of the order itself. Returns when to check again. */
    Instant run(Order order, Payment payment) {
        Progress progress = advance(payment.tradeNumber(), payment.refundNumber(), order.totalCents());
        if (progress == Progress.DONE) {
            transactions.finishRefund(order);
        } else if (progress == Progress.CLOSED) {
            payments.markRefundClosed(order.id(), payment.refundAttempt());
            if (provider.queryRefund(payment.nextRefundNumber()).isEmpty()) {
                throw refusal(ErrorCode.REFUND_CLOSED.with());
            }
            payments.moveToNextRefund(order.id()); // The admin had repeated the refund, but a restore has undone that.
        }
        return nextCheck(progress, payment.requestedAt());
    }

    /** The same for an extra payment. No admin has asked for its refund, so the shop itself repeats one that is closed. */
    Instant run(ExtraPayment extra) {
        Progress progress = advance(extra.tradeNumber(), extra.refundNumber(), extra.cents());
        if (progress == Progress.DONE) {
            extraPayments.markRefunded(extra.tradeNumber());
        } else if (progress == Progress.CLOSED) {
            // The provider takes 50 refunds for one trade. With these pauses they last for a month.
            Duration pause = Duration.ofMinutes((long) extra.refundAttempt() * extra.refundAttempt());
            if (Instant.now().isBefore(extra.requestedAt().plus(pause))) {
                throw refusal(ErrorCode.EXTRA_REFUND_CLOSED.with(extra.tradeNumber()));
            }
            extraPayments.moveToNextRefund(extra.tradeNumber(), extra.refundAttempt());
        }
        return nextCheck(progress, extra.requestedAt());
    }

    /** A refused refund waits for a person, such as to top up the merchant's balance. Other failures may pass sooner. */
    static Instant retryAt(Instant requestedAt, ProviderFailure failure) {
        return failure.kind() == ProviderFailure.Kind.REFUSED
                ? PollingSchedule.forRefund(Instant.now(), requestedAt)
                : PollingSchedule.byAge(Instant.now(), requestedAt);
    }

    private static Instant nextCheck(Progress progress, Instant requestedAt) {
        return switch (progress) {
            // One early check, because a refund to a WeChat wallet is often done within seconds.
            case JUST_REQUESTED -> Instant.now().plus(PollingSchedule.SHORTEST_INTERVAL);
            case UNDER_WAY -> PollingSchedule.forRefund(Instant.now(), requestedAt);
            case DONE, CLOSED -> Instant.now();
        };
    }

    private Progress advance(String tradeNumber, String refundNumber, long cents) {
        OutsideRefunds.Totals outside = outsideRefunds.of(tradeNumber);
        if (outside.acceptedCents() >= cents) {
            return outside.doneCents() >= cents ? Progress.DONE : Progress.UNDER_WAY;
        }
        if (outside.isPartOf(cents)) {
            throw refusal(ErrorCode.REFUNDED_IN_PART.with(outside.acceptedCents(), cents));
        }
        RefundState earlier = provider.queryRefund(refundNumber).orElse(null);
        RefundState refund = earlier != null ? earlier : request(tradeNumber, refundNumber, cents);
        return switch (refund.status()) {
            case SUCCESS -> Progress.DONE;
            case PROCESSING -> earlier == null ? Progress.JUST_REQUESTED : Progress.UNDER_WAY;
            case CLOSED -> Progress.CLOSED;
            case ABNORMAL -> throw refusal(ErrorCode.REFUND_ABNORMAL.with());
        };
    }

    /** The provider never gives back more than was paid, so it refuses if a person has refunded the trade first. */
    private RefundState request(String tradeNumber, String refundNumber, long cents) {
        try {
            return provider.refund(tradeNumber, refundNumber, cents);
        } catch (ProviderFailure failure) {
            if (failure.isRefusal("INVALID_REQUEST")
                    && provider.query(tradeNumber) instanceof Trade.Paid money
                    && money.refundStarted()) {
                throw refusal(ErrorCode.REFUNDED_OUTSIDE.with());
            }
            throw failure;
        }
    }

    private static ProviderFailure refusal(ApiError error) {
        return new ProviderFailure(ProviderFailure.Kind.REFUSED, error);
    }
}
