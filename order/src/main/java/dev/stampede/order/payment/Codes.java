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

/** Gets the code that a buyer's phone scans. A new code voids the last, so those who ask twice share one. */
@Component
class Codes {

    /** The provider's codes last two hours. */
    private static final Duration CODE_LIFE = Duration.ofMinutes(110);
    /** An earlier prepay that went unanswered may still land and void the code. Asking again then mends it. */
    private static final Duration DOUBTFUL_CODE_LIFE = Duration.ofSeconds(30);

    private static final Duration WHILE_ANOTHER_ASKS = Duration.ofMillis(100);

    private final Payments payments;
    private final PaymentMapper rows;
    private final WeChatPay weChat;
    private final Duration longestPrepay;

    Codes(Payments payments, PaymentMapper rows, WeChatPay weChat, ProviderSettings settings) {
        this.payments = payments;
        this.rows = rows;
        this.weChat = weChat;
        this.longestPrepay = WeChatPay.PREPAY_PATIENCE.plus(settings.timeout()).plusSeconds(1);
    }

    /** Empty if the order can no longer be paid. */
    Optional<String> codeFor(Order order) {
        weChat.requireMerchant();
        Instant giveUpAt = Instant.now().plus(longestPrepay);
        // Checked again after a prepay, so that no code goes out for an order that ended meanwhile.
        while (payments.start(order)) {
            Payment payment = rows.find(order.id()).orElseThrow();
            Instant now = Instant.now();
            if (payment.cancelAsked()) {
                break;
            } else if (payment.codeUrl() != null && now.isBefore(payment.nextPrepayAt())) {
                return Optional.of(payment.codeUrl());
            } else if (now.isAfter(giveUpAt)) {
                throw new ProviderFailure(ProviderFailure.Kind.UNKNOWN, "WeChat Pay did not answer in time.");
            } else if (rows.claimPrepay(order.id(), now, now.plus(longestPrepay))) {
                prepay(order, payment.prepays() == 0 ? CODE_LIFE : DOUBTFUL_CODE_LIFE);
            } else {
                Uninterruptibles.sleepUninterruptibly(WHILE_ANOTHER_ASKS);
            }
        }
        return Optional.empty();
    }

    private void prepay(Order order, Duration life) {
        try {
            String code = weChat.prepay(order.id(), order.title(), order.totalCents(), order.payBy());
            rows.keepCode(order.id(), code, Instant.now().plus(life));
        } catch (ProviderFailure failure) {
            rows.keepCode(order.id(), null, Instant.now());
            throw failure;
        }
    }
}
