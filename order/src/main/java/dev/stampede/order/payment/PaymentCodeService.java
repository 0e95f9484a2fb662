package dev.stampede.order.payment;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.order.orders.Order;
import dev.stampede.order.wechat.ProviderFailure;
import dev.stampede.order.wechat.ProviderSettings;
import dev.stampede.order.wechat.WeChatPay;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Gets the code that a buyer's phone scans. A new code voids the last one, so repeated requests share a stored code. */
@Component
class PaymentCodeService {

    /** The provider's codes last two hours. */
    private static final Duration CODE_LIFE = Duration.ofMinutes(110);
    /** An earlier prepay that timed out may still arrive and void this code, so the buyer must soon be able to get a new one. */
    private static final Duration RETRIED_CODE_LIFE = Duration.ofSeconds(30);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(100);

    private final PaymentTransactions transactions;
    private final PaymentMapper payments;
    private final WeChatPay weChat;
    private final Duration longestPrepay;

    PaymentCodeService(
            PaymentTransactions transactions, PaymentMapper payments, WeChatPay weChat, ProviderSettings settings) {
        this.transactions = transactions;
        this.payments = payments;
        this.weChat = weChat;
        this.longestPrepay = WeChatPay.PREPAY_MAX_WAIT.plus(settings.timeout()).plusSeconds(1);
    }

    /** Empty if the order can no longer be paid. */
    Optional<String> codeFor(Order order) {
        weChat.requireMerchant();
        Instant giveUpAt = Instant.now().plus(longestPrepay);
        // Checked again after a prepay, so that no code goes out for an order that ended meanwhile.
        while (transactions.start(order)) {
            Payment payment = payments.find(order.id()).orElseThrow();
            Instant now = Instant.now();
            if (payment.cancelAsked()) {
                break;
            } else if (payment.codeUrl() != null && now.isBefore(payment.nextPrepayAt())) {
                return Optional.of(payment.codeUrl());
            } else if (now.isAfter(giveUpAt)) {
                throw new ProviderFailure(ProviderFailure.Kind.UNKNOWN, "WeChat Pay did not answer in time.");
            } else if (payments.claimPrepay(order.id(), now, now.plus(longestPrepay))) {
                prepay(order, payment.prepays() == 0 ? CODE_LIFE : RETRIED_CODE_LIFE);
            } else {
                Uninterruptibles.sleepUninterruptibly(RETRY_PAUSE); // Another request is making the prepay call.
            }
        }
        return Optional.empty();
    }

    private void prepay(Order order, Duration life) {
        try {
            String code = weChat.prepay(order.id(), order.title(), order.totalCents(), order.payBy());
            payments.saveCode(order.id(), code, Instant.now().plus(life));
        } catch (ProviderFailure failure) {
            payments.saveCode(order.id(), null, Instant.now());
            throw failure;
        }
    }
}
