package dev.stampede.order.payment;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Order;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.Prepay;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderRateLimiter;
import dev.stampede.order.provider.ProviderSettings;
import dev.stampede.order.provider.Trade;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/**
 * Gets the code that a buyer pays with. A new code voids the last one, so repeated requests share a stored code. It is
 * stored even if its buyer has stopped waiting, and their next request gets it without a call to the provider.
 */
@Component
class PaymentCodeService {
    /** An earlier prepay that timed out may still arrive and void this code, so the buyer must soon be able to get a new one. */
    private static final Duration RETRIED_CODE_LIFE = Duration.ofSeconds(30);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

    private final AtomicInteger requestsInProgress = new AtomicInteger();
    private final PaymentTransactions transactions;
    private final PaymentMapper payments;
    private final PaymentRecheck recheck;
    private final PaymentProvider provider;
    private final Duration claimLife;

    PaymentCodeService(
            PaymentTransactions transactions,
            PaymentMapper payments,
            PaymentRecheck recheck,
            PaymentProvider provider,
            ProviderSettings settings) {
        this.transactions = transactions;
        this.payments = payments;
        this.recheck = recheck;
        this.provider = provider;
        this.claimLife =
                ProviderRateLimiter.PREPAY_MAX_WAIT.plus(settings.timeout()).plusSeconds(1);
    }

    /** Empty if the order can no longer be paid. */
    Optional<String> codeFor(Order order, CodeRequest request) {
        if (!provider.hasMerchant()) {
            throw ErrorCode.PAYMENTS_OFF.exception();
        }
        requestsInProgress.incrementAndGet();
        try {
            if (!order.paymentStarted()
                    && transactions.start(order, request, Instant.now().plus(claimLife))) {
                prepay(order, order.id(), request, 1, request.method().codeLife());
            }
            return storedOrNewCode(order, request);
        } catch (ProviderFailure failure) {
            if (failure.kind() == ProviderFailure.Kind.REFUSED) {
                payments.markRefused(order.id());
            }
            throw failure;
        } finally {
            requestsInProgress.decrementAndGet();
        }
    }

    int requestsInProgress() {
        return requestsInProgress.get();
    }

    private Optional<String> storedOrNewCode(Order order, CodeRequest request) {
        Instant giveUpAt = Instant.now().plus(claimLife);
        while (true) {
            Instant now = Instant.now();
            // Read again after each prepay, so that no code goes out for an order that ended meanwhile.
            Payment payment = payments.findPayable(order.id(), now).orElse(null);
            if (payment == null) {
                return Optional.empty();
            }
            boolean fresh = now.isBefore(payment.nextPrepayAt());
            if (fresh && payment.codeUrl() != null && payment.isFor(request) && !payment.needsCheck()) {
                return Optional.of(payment.codeUrl());
            } else if (now.isAfter(giveUpAt)) {
                throw new ProviderFailure(ProviderFailure.Kind.UNKNOWN, ErrorCode.PROVIDER_TOO_SLOW.with());
            } else if (payment.needsCheck()) {
                recheck.run(order, payment); // The buyer may have paid already, on a trade that the row does not know.
            } else if (fresh && payment.codeUrl() == null) {
                Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE); // Another request is making the prepay call.
            } else if (payment.isFor(request)) {
                renewCode(order, payment, request);
            } else {
                replaceTrade(order, payment, request);
            }
        }
    }

    private void renewCode(Order order, Payment payment, CodeRequest request) {
        if (payments.claimPrepay(
                order.id(), payment.prepays(), false, Instant.now().plus(claimLife))) {
            Duration life = payment.codeUrl() == null && payment.prepays() > 0
                    ? RETRIED_CODE_LIFE
                    : request.method().codeLife();
            prepay(order, payment.tradeNumber(), request, payment.prepays() + 1, life);
        }
    }

    /** The old trade is closed before the new one is opened, so that the buyer cannot pay both. */
    private void replaceTrade(Order order, Payment payment, CodeRequest request) {
        if (payment.tradeAttempt() >= (payment.replacing() ? TradeNumber.LAST_ATTEMPT : TradeNumber.BUYERS_LIMIT)) {
            throw ErrorCode.TOO_MANY_CHANGES.exception();
        }
        int prepayNumber = payment.prepays() + 1;
        if (!payments.claimPrepay(
                order.id(), payment.prepays(), true, Instant.now().plus(claimLife))) {
            return;
        }
        Trade old = releasingOnFailure(order, prepayNumber, () -> provider.closeOrFail(payment.tradeNumber()));
        if (old instanceof Trade.Paid money) {
            transactions.recordPayment(order, money);
        } else if (payments.moveToNextTrade(order.id(), prepayNumber, request)) {
            prepay(
                    order,
                    payment.nextTradeNumber(),
                    request,
                    prepayNumber,
                    request.method().codeLife());
        }
    }

    private void prepay(Order order, String tradeNumber, CodeRequest request, int prepayNumber, Duration life) {
        var prepay = new Prepay(
                tradeNumber,
                order.title(),
                order.totalCents(),
                order.latestPayBy(),
                request.method(),
                request.buyerAddress());
        String code = releasingOnFailure(order, prepayNumber, () -> provider.prepay(prepay));
        payments.saveCode(order.id(), prepayNumber, code, Instant.now().plus(life));
    }

    /** If the call fails, the claim ends at once, so that the buyer's next request need not wait for it. */
    private <T> T releasingOnFailure(Order order, int prepayNumber, Supplier<T> call) {
        try {
            return call.get();
        } catch (RuntimeException failure) {
            payments.saveCode(order.id(), prepayNumber, null, Instant.now());
            throw failure;
        }
    }
}
