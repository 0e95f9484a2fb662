package dev.stampede.sandbox.refund;

import dev.stampede.sandbox.callback.CallbackOutbox;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.trade.Trades;
import java.time.Duration;
import java.time.Instant;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Finishes refunds a second after they were accepted, so that the shop has to handle PROCESSING as it must in production. */
@Component
class RefundCompletionJob {

    private static final Duration PROCESSING_TIME = Duration.ofSeconds(1);

    private final RefundMapper refunds;
    private final Trades trades;
    private final CallbackOutbox callbacks;
    private final Merchant merchant;

    RefundCompletionJob(RefundMapper refunds, Trades trades, CallbackOutbox callbacks, Merchant merchant) {
        this.refunds = refunds;
        this.trades = trades;
        this.callbacks = callbacks;
        this.merchant = merchant;
    }

    @Scheduled(fixedDelay = 250)
    @Transactional
    void finishDue() {
        Instant now = Instant.now();
        for (Refund refund : refunds.processingSince(now.minus(PROCESSING_TIME))) {
            if (refunds.markSucceeded(refund.outRefundNo(), now) && refund.notifyUrl() != null) {
                var content = RefundReply.forCallback(
                        refunds.selectById(refund.outRefundNo()),
                        trades.find(refund.outTradeNo()).orElseThrow(),
                        merchant);
                callbacks.enqueue(CallbackOutbox.Event.REFUNDED, refund.outTradeNo(), refund.notifyUrl(), content);
            }
        }
    }
}
