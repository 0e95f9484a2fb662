package dev.stampede.gateway.tracing;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.Ids;
import dev.stampede.common.tracing.SpanRecorder;
import dev.stampede.common.tracing.TracingSettings;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.tracing.Sampling;
import dev.stampede.contracts.tracing.Step;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Chooses the purchases to trace, and records the root span of each. */
@Component
@Order(-1)
@ConditionalOnBooleanProperty(TracingSettings.ENABLED)
class TracingFilter implements PurchaseFilter {
    private final Sampling sampling = new Sampling();
    private final SpanRecorder tracer;

    TracingFilter(SpanRecorder tracer) {
        this.tracer = tracer;
    }

    @Override
    public CompletableFuture<PurchaseResult> filter(Purchase purchase, Chain next) {
        if (WarmUp.includes(purchase.saleId()) || !sampling.choosesNext()) {
            return next.submit(purchase);
        }
        return next.submit(purchase.withRequestId(Sampling.marked(purchase.requestId())))
                .thenApply(result -> {
                    String answer = switch (result) {
                        case PurchaseResult.Accepted accepted ->
                            accepted.ticket().status().wireName();
                        case PurchaseResult.Refused refused -> refused.code().wireName();
                    };
                    tracer.record(
                            Step.PURCHASE.of(purchase.id()),
                            Ids.timeOf(purchase.id()),
                            Instant.now(),
                            Map.of(
                                    "sale",
                                    purchase.saleId(),
                                    "buyer",
                                    purchase.buyerId(),
                                    "answer",
                                    answer,
                                    "request",
                                    requireNonNullElse(purchase.requestId(), purchase.id())));
                    return result;
                });
    }
}
