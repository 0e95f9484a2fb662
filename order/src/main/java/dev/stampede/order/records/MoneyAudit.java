package dev.stampede.order.records;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.ledger.MoneyFindings;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.payment.ExtraPaymentMapper;
import dev.stampede.order.payment.OutsideRefunds;
import dev.stampede.order.payment.Payment;
import dev.stampede.order.payment.PaymentMapper;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.RefundState;
import dev.stampede.order.provider.Trade;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Gatherers;
import org.springframework.stereotype.Component;

/** Checks "money matches" against the provider's own records: it keeps the money of paid orders, and of no others. */
@Component
class MoneyAudit {

    /** The provider's rate decides how many fit. They are picked at random, so repeated audits reach them all. */
    private static final Duration TIME_ALLOWED = Duration.ofSeconds(30);

    private static final int MOST_PAYMENTS = 50_000;
    private static final int MOST_PROBLEMS = 20;
    /** Money that the poller has had less time than this to find is on its way, not lost. */
    private static final Duration TIME_TO_FIND = Duration.ofMinutes(1);

    private final TallyMapper tallies;
    private final Orders orders;
    private final PaymentMapper payments;
    private final ExtraPaymentMapper extraPayments;
    private final OutsideRefunds outsideRefunds;
    private final PaymentProvider provider;

    MoneyAudit(
            TallyMapper tallies,
            Orders orders,
            PaymentMapper payments,
            ExtraPaymentMapper extraPayments,
            OutsideRefunds outsideRefunds,
            PaymentProvider provider) {
        this.tallies = tallies;
        this.orders = orders;
        this.payments = payments;
        this.extraPayments = extraPayments;
        this.outsideRefunds = outsideRefunds;
        this.provider = provider;
    }

    MoneyFindings of(long saleId, boolean askProvider) {
        List<String> ids = askProvider ? tallies.somePayments(saleId, MOST_PAYMENTS) : List.of();
        Instant deadline = Instant.now().plus(TIME_ALLOWED);
        var problems = new ArrayList<ApiError>();
        var checked = new AtomicInteger();
        try {
            ids.stream()
                    .takeWhile(_ -> Instant.now().isBefore(deadline))
                    .gather(Gatherers.mapConcurrent(16, this::checkWithOneRetry))
                    .forEach(problem -> {
                        checked.incrementAndGet();
                        problem.filter(_ -> problems.size() < MOST_PROBLEMS).ifPresent(problems::add);
                    });
        } catch (ProviderFailure failure) {
            problems.add(ErrorCode.PAYMENTS_NOT_AUDITED.with());
            problems.add(failure.error());
        }
        return new MoneyFindings(tallies.payments(saleId), checked.get(), problems);
    }

    private Optional<ApiError> checkWithOneRetry(String orderId) {
        try {
            return check(orderId);
        } catch (ProviderFailure blip) {
            return check(orderId);
        }
    }

    private Optional<ApiError> check(String orderId) {
        Order order = orders.require(orderId);
        Optional<Payment> payment = payments.find(orderId);
        return mismatch(order, payment)
                .or(() -> payment.flatMap(it -> moneyKeptForAReplacedTrade(order, it)))
                // An order that moved while the provider was asked proves nothing.
                .filter(_ -> orders.require(orderId).status() == order.status());
    }

    private Optional<ApiError> mismatch(Order order, Optional<Payment> payment) {
        String tradeNumber = payment.map(Payment::tradeNumber).orElse(order.id());
        String refundNumber = payment.map(Payment::refundNumber).orElse(order.id());
        if (!(provider.query(tradeNumber) instanceof Trade.Paid money)) {
            return unless(!order.status().wasPaid(), order, ErrorCode.MONEY_MISSING);
        }
        if (money.cents() != order.totalCents()) {
            return Optional.of(
                    ErrorCode.MONEY_DIFFERS.with(order.id(), order.status(), money.cents(), order.totalCents()));
        }
        boolean followed =
                payment.filter(it -> it.followed() || it.needsCheck()).isPresent();
        return switch (order.status()) {
            case UNPAID, CANCELLED, EXPIRED -> unless(followed && isRecent(money), order, ErrorCode.MONEY_KEPT);
            case PAID -> unless(!money.refundStarted() || isRefundedOnlyInPart(money), order, ErrorCode.MONEY_REFUNDED);
            case REFUNDING -> unless(followed && !hasFailed(refundNumber), order, ErrorCode.REFUND_STOPPED);
            case REFUNDED ->
                unless(isRefundedInFull(money, tradeNumber, refundNumber), order, ErrorCode.REFUND_INCOMPLETE);
        };
    }

    /** Only a provider that takes money for a trade which it has closed can cause this. */
    private Optional<ApiError> moneyKeptForAReplacedTrade(Order order, Payment payment) {
        return payment.replacedTradeNumbers().stream()
                .filter(number -> provider.query(number) instanceof Trade.Paid money && !isGoingBack(payment, money))
                .map(number -> ErrorCode.REPLACED_TRADE_PAID.with(order.id(), order.status(), number))
                .findFirst();
    }

    /** With no refund of the shop's own, a refund that has started was made by a person. */
    private boolean isGoingBack(Payment payment, Trade.Paid money) {
        return extraPayments
                .find(money.tradeNumber())
                .flatMap(extra -> provider.queryRefund(extra.refundNumber()))
                .map(RefundState::isAccepted)
                .orElse(money.refundStarted() || (payment.followed() && isRecent(money)));
    }

    private static boolean isRecent(Trade.Paid money) {
        return money.paidAt().plus(TIME_TO_FIND).isAfter(Instant.now());
    }

    /** A person has given back a part, and the buyer still gets the goods. The daily bill lists that for the admin. */
    private boolean isRefundedOnlyInPart(Trade.Paid money) {
        return outsideRefunds.of(money.tradeNumber()).isPartOf(money.cents());
    }

    private boolean isRefundedInFull(Trade.Paid money, String tradeNumber, String refundNumber) {
        return provider.queryRefund(refundNumber)
                        .filter(it -> it.isDone() && it.cents() == money.cents())
                        .isPresent()
                || outsideRefunds.of(tradeNumber).doneCents() == money.cents();
    }

    private boolean hasFailed(String refundNumber) {
        return provider.queryRefund(refundNumber).filter(it -> !it.isAccepted()).isPresent();
    }

    private static Optional<ApiError> unless(boolean fine, Order order, ErrorCode problem) {
        return fine ? Optional.empty() : Optional.of(problem.with(order.id(), order.status()));
    }
}
