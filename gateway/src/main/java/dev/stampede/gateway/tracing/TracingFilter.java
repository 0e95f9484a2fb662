package dev.stampede.gateway.tracing;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.Ids;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.tracing.PurchaseTracer;
import dev.stampede.common.tracing.Sampling;
import dev.stampede.common.tracing.Step;
import dev.stampede.common.tracing.TracingSettings;
import dev.stampede.common.warmup.WarmUp;
import dev.stampede.gateway.purchase.PurchaseFilter;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** Chooses the purchases to trace, and records the span that the others belong to. */
@Component
@Order(-1)
@ConditionalOnBooleanProperty(TracingSettings.ENABLED)
class TracingFilter implements PurchaseFilter {
    private final Sampling sampling = new Sampling();
    private final PurchaseTracer tracer;

    TracingFilter(PurchaseTracer tracer) {
        this.tracer = tracer;
    }

    @Override
    public Mono<PurchaseResult> filter(Purchase purchase, Function<Purchase, Mono<PurchaseResult>> next) {
        if (WarmUp.includes(purchase.saleId()) || !sampling.choosesNext()) {
            return next.apply(purchase);
        }
        return next.apply(purchase.withRequestId(Sampling.marked(purchase.requestId())))
                .doOnNext(result -> {
                    String answer = switch (result) {
                        case PurchaseResult.Accepted accepted ->
                            accepted.ticket().status().wireName();
                        case PurchaseResult.Refused refused -> refused.code();
                    };
                    tracer.record(
                            purchase.id(),
                            Step.PURCHASE,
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
                });
    }
}
