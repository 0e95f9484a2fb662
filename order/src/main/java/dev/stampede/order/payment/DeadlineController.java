package dev.stampede.order.payment;

import com.google.common.collect.Comparators;
import dev.stampede.contracts.payment.CodeRefusal;
import dev.stampede.contracts.payment.DeadlineApi;
import dev.stampede.order.orders.Order;
import dev.stampede.order.orders.OrderMapper;
import dev.stampede.order.provider.PaymentProvider;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Moves the deadlines of buyers who were refused a payment code, so that no order expires through the shop's fault. */
@RestController
class DeadlineController implements DeadlineApi {
    /** What a buyer has left, at least, when they ask again as they were told to. */
    private static final Duration TIME_TO_PAY = Duration.ofMinutes(1);

    /** A code that was made this long before a refusal has reached its buyer, so that refusal cost them nothing. */
    private static final Duration TIME_TO_RECEIVE = Duration.ofSeconds(10);

    /** How far the gateway's clock may be ahead of ours. */
    private static final Duration CLOCK_SKEW = Duration.ofSeconds(1);

    private final OrderMapper orders;
    private final PaymentMapper payments;
    private final PaymentProvider provider;
    private final TransactionTemplate transaction;

    DeadlineController(
            OrderMapper orders, PaymentMapper payments, PaymentProvider provider, TransactionTemplate transaction) {
        this.orders = orders;
        this.payments = payments;
        this.provider = provider;
        this.transaction = transaction;
    }

    @Override
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void extendDeadlines(List<CodeRefusal> refusals) {
        // In a shop with no merchant, waiting brings nobody a code.
        if (refusals.isEmpty() || !provider.hasMerchant()) {
            return;
        }
        var byOrder = refusals.stream().collect(Collectors.groupingBy(CodeRefusal::orderId));
        Instant lastRetry =
                Collections.max(refusals.stream().map(CodeRefusal::retryAt).toList());
        // Most orders have time enough, and are not written. The others are locked in the order of their ids.
        List<Order> nearDeadline =
                orders.unpaidAndDueBefore(List.copyOf(byOrder.keySet()), lastRetry.plus(TIME_TO_PAY));
        transaction.executeWithoutResult(_ ->
                nearDeadline.forEach(order -> extend(order, byOrder.getOrDefault(order.id(), List.of()))));
    }

    /** The refusals are oldest first. One counts if it came before the deadline, as the earlier ones have moved it. */
    private void extend(Order order, List<CodeRefusal> refusals) {
        Instant payBy = order.payBy();
        Optional<Payment> payment = order.paymentStarted() ? payments.find(order.id()) : Optional.empty();
        for (CodeRefusal refusal : refusals) {
            if (refusal.buyerId() == order.buyerId()
                    && refusal.askedAt().isBefore(payBy)
                    && payment.filter(it -> hadCode(it, refusal) || providerRefused(it, refusal))
                            .isEmpty()) {
                payBy = Comparators.max(payBy, refusal.retryAt().plus(TIME_TO_PAY));
            }
        }
        if (payBy.isAfter(order.payBy())) {
            orders.extendDeadline(order.id(), Comparators.min(payBy, order.latestPayBy()), order.latestPayBy());
        }
    }

    /** Only the time of the first payment code counts. Otherwise a buyer could gain time by changing the way to pay again and again. */
    private static boolean hadCode(Payment payment, CodeRefusal refusal) {
        Instant firstCodeAt = payment.firstCodeAt();
        return firstCodeAt != null && refusal.askedAt().isAfter(firstCodeAt.plus(TIME_TO_RECEIVE));
    }

    /** Waiting does not end a refusal by the provider. This also covers the buyer's requests that waited behind that one. */
    private static boolean providerRefused(Payment payment, CodeRefusal refusal) {
        Instant refusedAt = payment.lastRefusedAt();
        return refusedAt != null && refusal.askedAt().isBefore(refusedAt.plus(CLOCK_SKEW));
    }
}
