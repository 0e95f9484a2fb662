package dev.stampede.seckill.tracing;

import dev.stampede.common.api.Ids;
import dev.stampede.common.tracing.SpanRecorder;
import dev.stampede.common.tracing.TracingSettings;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.tracing.Sampling;
import dev.stampede.contracts.tracing.Step;
import dev.stampede.seckill.purchase.PurchaseFallback;
import dev.stampede.seckill.purchase.PurchaseRule;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/**
 * Times {@code purchase.lua} from outside. The script runs on one thread between the last rule and the first fallback,
 * so there is one of each here. Neither changes an answer.
 */
@Configuration(proxyBeanMethods = false)
@ConditionalOnBooleanProperty(TracingSettings.ENABLED)
class ScriptTracer {
    private static final ThreadLocal<Instant> SCRIPT_START = ThreadLocal.withInitial(Instant::now);

    @Bean
    @Order(Ordered.LOWEST_PRECEDENCE)
    PurchaseRule beforeTheScript() {
        return (_, purchase) -> {
            if (Sampling.isMarked(purchase.requestId())) {
                SCRIPT_START.set(Instant.now());
            }
            return Optional.empty();
        };
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    PurchaseFallback afterTheScript(SpanRecorder tracer) {
        return (_, purchases, _, _) -> {
            Instant end = Instant.now();
            for (Purchase purchase : purchases) {
                if (Sampling.isMarked(purchase.requestId())) {
                    var size = Map.of("purchases", purchases.size());
                    tracer.record(Step.BATCH.of(purchase.id()), Ids.timeOf(purchase.id()), SCRIPT_START.get(), size);
                    tracer.record(Step.SCRIPT.of(purchase.id()), SCRIPT_START.get(), end, size);
                }
            }
            return Map.of();
        };
    }
}
