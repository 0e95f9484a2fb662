package dev.stampede.order.payment;

import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderStatus;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.Trade;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Asks the provider whether money has come for an order's trades. Each check returns when to repeat it, or null for never. */
@Component
class TradeCheck {
    /** How long past its deadline an order is polled, to cover a slow prepay, a late payment and clock skew. */
    private static final Duration GRACE_PERIOD = Duration.ofMinutes(3);

    private final PaymentMapper payments;
    private final PaymentTransactions transactions;
    private final PaymentProvider provider;

    TradeCheck(PaymentMapper payments, PaymentTransactions transactions, PaymentProvider provider) {
        this.payments = payments;
        this.transactions = transactions;
        this.provider = provider;
    }

    /** For an order that has had no money yet. */
    @Nullable
    Instant checkCurrent(Order order, Payment payment) {
        Instant next = nextCheck(order, payment);
        Trade trade =
                order.status() == OrderStatus.UNPAID ? checkUnpaid(order, payment) : checkClosed(payment.tradeNumber());
        if (trade instanceof Trade.Paid money) {
            transactions.recordPayment(order, money);
            return Instant.now(); // If the money came too late, its refund is due now.
        }
        return next;
    }

    /** The provider should take no money for a trade that was closed for a change of method. If it does, it goes back. */
    @Nullable
    Instant checkReplaced(Order order, Payment payment) {
        Instant next = nextCheck(order, payment);
        for (String tradeNumber : payment.replacedTradeNumbers()) {
            if (checkClosed(tradeNumber) instanceof Trade.Paid money) {
                transactions.recordPayment(order, money);
            }
        }
        return next;
    }

    /** Call before asking the provider, so that a deadline which passes during the call is not missed. */
    private static @Nullable Instant nextCheck(Order order, Payment payment) {
        Instant now = Instant.now();
        boolean lastCheck = order.status() != OrderStatus.UNPAID
                && now.isAfter(order.payBy().plus(GRACE_PERIOD));
        return lastCheck ? null : PollingSchedule.forPayment(now, payment.requestedAt(), order.payBy());
    }

    /** The units stay held until the provider says that the order cannot be paid. */
    private Trade checkUnpaid(Order order, Payment payment) {
        if ((order.isPayableAt(Instant.now()) || isWaitingForCode(payment)) && !payment.cancelAsked()) {
            Trade trade = provider.query(payment.tradeNumber());
            if (trade instanceof Trade.Closed && !isReplaced(payment)) {
                transactions.endUnpaid(order, OrderStatus.CANCELLED);
            }
            return trade;
        }
        Trade trade = provider.closeOrFail(payment.tradeNumber());
        if (!(trade instanceof Trade.Paid)) {
            transactions.endUnpaid(order, payment.cancelAsked() ? OrderStatus.CANCELLED : OrderStatus.EXPIRED);
        }
        return trade;
    }

    /** A prepay is running or has only just failed. The gateway's report of that may yet move the deadline. */
    private static boolean isWaitingForCode(Payment payment) {
        return payment.codeUrl() == null
                && Instant.now().isBefore(payment.nextPrepayAt().plusSeconds(2));
    }

    /** Whether the shop closed the trade itself, for a buyer who chose another method. It reads the row again. */
    private boolean isReplaced(Payment checked) {
        Payment now = payments.find(checked.orderId()).orElseThrow();
        return now.replacing() || now.tradeAttempt() != checked.tradeAttempt();
    }

    /** A slow prepay can reach the provider after our close, and make the trade payable again. */
    private Trade checkClosed(String tradeNumber) {
        Trade trade = provider.query(tradeNumber);
        return trade instanceof Trade.Open ? provider.closeAndQuery(tradeNumber) : trade;
    }
}
