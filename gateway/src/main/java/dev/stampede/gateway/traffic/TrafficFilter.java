package dev.stampede.gateway.traffic;

import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.traffic.Answer;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.util.concurrent.CompletableFuture;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Counts the result of each purchase that was not answered from memory. */
@Component
@Order(2)
class TrafficFilter implements PurchaseFilter {
    private final Traffic traffic;

    TrafficFilter(Traffic traffic) {
        this.traffic = traffic;
    }

    @Override
    public CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next) {
        long since = System.nanoTime();
        return next.submit(purchase).thenApply(result -> {
            traffic.count(purchase.saleId(), answerOf(result), since);
            if (result instanceof PurchaseResult.Refused refused) {
                Meters.refusal(refused.code());
            }
            return result;
        });
    }

    private static Answer answerOf(PurchaseResult result) {
        return switch (result) {
            case PurchaseResult.Accepted accepted ->
                accepted.ticket().status() == TicketStatus.WAITING ? Answer.WAITING : Answer.RESERVED;
            case PurchaseResult.Refused refused ->
                switch (refused.status()) {
                    case 429 -> Answer.RATE_LIMITED;
                    case 503 -> Answer.UNAVAILABLE;
                    default -> Answer.REFUSED;
                };
        };
    }
}
