package dev.stampede.order.payment;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.Problem;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.Orders;
import dev.stampede.order.provider.ProviderFailure;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Asks the provider about one payment and acts on the answer. It holds no lock while it waits, and is safe to run at any
 * time, twice, or on several instances at once.
 */
@Component
public class PaymentStatusCheck {

    /**
     * How a check, or one step of it, ended.
     *
     * @param next when to check again, or null if nothing is left to follow
     */
    record Result(
            String orderId,
            @Nullable Instant next,
            @Nullable ProviderFailure failure,
            boolean isRefund) {}

    private final Orders orders;
    private final PaymentMapper payments;
    private final ExtraPaymentMapper extraPayments;
    private final PaymentTransactions transactions;
    private final TradeCheck tradeCheck;
    private final RefundCheck refundCheck;
    private final PaymentRecheck recheck;

    PaymentStatusCheck(
            Orders orders,
            PaymentMapper payments,
            ExtraPaymentMapper extraPayments,
            PaymentTransactions transactions,
            TradeCheck tradeCheck,
            RefundCheck refundCheck,
            PaymentRecheck recheck) {
        this.orders = orders;
        this.payments = payments;
        this.extraPayments = extraPayments;
        this.transactions = transactions;
        this.tradeCheck = tradeCheck;
        this.refundCheck = refundCheck;
        this.recheck = recheck;
    }

    /** A failure is also saved for the admin. A payment that is marked gets only its recheck, and is then due again. */
    Result run(String orderId) {
        Payment payment = payments.find(orderId).filter(Payment::followed).orElse(null);
        if (payment == null) {
            return new Result(orderId, null, null, false);
        }
        Order order = orders.require(orderId);
        List<Result> steps = payment.needsCheck() ? List.of(recheck(order, payment)) : checkAll(order, payment);

        Result shown =
                steps.stream().filter(it -> it.failure() != null).findFirst().orElse(steps.getFirst());
        ProviderFailure failure = shown.failure();
        ApiError problem = failure == null ? null : failure.error();
        if (!Objects.equals(problem, payment.problem())) {
            payments.saveProblem(orderId, problem);
        }
        Instant next = steps.stream()
                .map(Result::next)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        if (next == null && !transactions.stopFollowing(order)) {
            next = Instant.now();
        }
        return new Result(orderId, next, failure, shown.isRefund());
    }

    /** Checks a payment now, if it is marked as needing that. It stays marked if the provider fails. */
    public void checkIfMarked(String orderId) {
        if (payments.find(orderId).filter(Payment::needsCheck).isPresent()) {
            payments.follow(List.of(orderId));
            var _ = run(orderId);
        }
    }

    /** Finds a payment that was made after polling stopped, and whose callback was lost. */
    public void checkForLatePayment(Order order) {
        try {
            payments.find(order.id()).ifPresent(payment -> recheck.run(order, payment));
        } catch (ProviderFailure failure) {
            throw Problem.of(failure.error()).asException();
        }
    }

    private Result recheck(Order order, Payment payment) {
        return tradeStep(order, () -> {
            recheck.run(order, payment);
            return Instant.now();
        });
    }

    /** Each step runs even if another fails, so a refund that is stuck does not keep an order from expiring. */
    private List<Result> checkAll(Order order, Payment payment) {
        var steps = new ArrayList<Result>();
        steps.add(
                switch (order.status()) {
                    case UNPAID, CANCELLED, EXPIRED -> tradeStep(order, () -> tradeCheck.checkCurrent(order, payment));
                    case REFUNDING -> refundStep(order, payment.requestedAt(), () -> refundCheck.run(order, payment));
                    case PAID, REFUNDED -> new Result(order.id(), null, null, false);
                });
        if (payment.tradeAttempt() > 1) {
            steps.add(tradeStep(order, () -> tradeCheck.checkReplaced(order, payment)));
        }
        for (ExtraPayment extra : extraPayments.notRefunded(order.id())) {
            steps.add(refundStep(order, extra.requestedAt(), () -> refundCheck.run(extra)));
        }
        return steps;
    }

    private static Result tradeStep(Order order, Supplier<@Nullable Instant> step) {
        try {
            return new Result(order.id(), step.get(), null, false);
        } catch (ProviderFailure failure) {
            return new Result(order.id(), Instant.now().plus(PollingSchedule.SHORTEST_INTERVAL), failure, false);
        }
    }

    private static Result refundStep(Order order, Instant requestedAt, Supplier<Instant> step) {
        try {
            return new Result(order.id(), step.get(), null, true);
        } catch (ProviderFailure failure) {
            return new Result(order.id(), RefundCheck.retryAt(requestedAt, failure), failure, true);
        }
    }
}
