package dev.stampede.order.warmup;

import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.order.intake.TicketsStored;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/** The warm-up's tickets go through the same transaction as real ones. This rolls it back. */
@Component
class WarmUpRollback {

    @EventListener
    void rollBack(TicketsStored stored) {
        if (WarmUp.includes(stored.saleId())) {
            TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
        }
    }
}
