package dev.stampede.sandbox.refund;

import dev.stampede.sandbox.callback.CallbackOutbox;
import dev.stampede.sandbox.fault.ActiveFaults;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.trade.Trade;
import dev.stampede.sandbox.trade.Trades;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Ends refunds a second or two after they were accepted, so that the shop has to handle PROCESSING as it must in production. */
@Component
class RefundCompletionJob {
    private static final Duration PROCESSING_TIME = Duration.ofSeconds(1);

    private final RefundMapper refunds;
    private final Trades trades;
    private final CallbackOutbox callbacks;
    private final Merchant merchant;
    private final ActiveFaults activeFaults;
    private final TransactionTemplate transaction;
    /** The sandbox has one instance, so it need not ask MySQL while it knows that no refund is under way. */
    private final AtomicBoolean mayHaveWork = new AtomicBoolean(true);

    RefundCompletionJob(
            RefundMapper refunds,
            Trades trades,
            CallbackOutbox callbacks,
            Merchant merchant,
            ActiveFaults activeFaults,
            TransactionTemplate transaction) {
        this.refunds = refunds;
        this.trades = trades;
        this.callbacks = callbacks;
        this.merchant = merchant;
        this.activeFaults = activeFaults;
        this.transaction = transaction;
    }

    /** Call after a refund has been committed. */
    void wake() {
        mayHaveWork.set(true);
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void poll() {
        if (!mayHaveWork.getAndSet(false)) {
            return;
        }
        boolean finished = false;
        try {
            endDueRefunds();
            finished = refunds.processingSince(Instant.now()).isEmpty();
        } finally {
            if (!finished) {
                wake();
            }
        }
    }

    private void endDueRefunds() {
        for (Refund refund : refunds.processingSince(Instant.now().minus(PROCESSING_TIME))) {
            switch (activeFaults.get().refundResult()) {
                case SUCCESS, NOT_ENOUGH -> end(refund, Refund.Status.SUCCESS, CallbackOutbox.Event.REFUNDED);
                case CLOSED -> end(refund, Refund.Status.CLOSED, CallbackOutbox.Event.REFUND_CLOSED);
                case ABNORMAL -> end(refund, Refund.Status.ABNORMAL, CallbackOutbox.Event.REFUND_ABNORMAL);
                case PROCESSING -> {}
            }
        }
    }

    private void end(Refund refund, Refund.Status status, CallbackOutbox.Event event) {
        transaction.executeWithoutResult(_ -> {
            Trade trade = trades.lock(refund.outTradeNo()).orElseThrow();
            if (!refunds.markEnded(refund.outRefundNo(), status, Instant.now())) {
                return;
            }
            if (status == Refund.Status.CLOSED) {
                trades.releaseRefund(refund.outTradeNo(), refund.refundCents());
            }
            if (refund.notifyUrl() != null) {
                var content = RefundReply.forCallback(refunds.selectById(refund.outRefundNo()), trade, merchant);
                callbacks.enqueue(event, refund.outTradeNo(), refund.notifyUrl(), content);
            }
        });
    }
}
