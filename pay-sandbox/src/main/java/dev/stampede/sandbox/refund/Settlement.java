package dev.stampede.sandbox.refund;

import dev.stampede.sandbox.callback.Callbacks;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.trade.Trades;
import java.time.Duration;
import java.time.Instant;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** Finishes refunds a second after they were accepted, so that a merchant cannot take "accepted" for "refunded". */
@Component
class Settlement {

    private static final Duration PROCESSING_TIME = Duration.ofSeconds(1);

    private final RefundMapper refunds;
    private final Trades trades;
    private final Callbacks callbacks;
    private final Merchant merchant;

    Settlement(RefundMapper refunds, Trades trades, Callbacks callbacks, Merchant merchant) {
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
                var news = RefundReply.forCallback(
                        refunds.find(refund.outRefundNo()).orElseThrow(),
                        trades.find(refund.outTradeNo()).orElseThrow(),
                        merchant);
                callbacks.announce(Callbacks.Event.REFUNDED, refund.outTradeNo(), refund.notifyUrl(), news);
            }
        }
    }
}
