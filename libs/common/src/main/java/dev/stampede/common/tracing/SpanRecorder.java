package dev.stampede.common.tracing;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.trace.IdGenerator;
import java.time.Instant;
import java.util.Map;

/**
 * Records the spans of a purchase. Usually a trace's context travels in a header, but one batch holds many purchases, and
 * a stream entry has no headers. So the ids of the trace and its spans are worked out from the purchase's id.
 */
public final class PurchaseTracer {
    private static final ScopedValue<SpanContext> NEXT_SPAN = ScopedValue.newInstance();

    /** OpenTelemetry asks this for the ids of each new span. */
    static final IdGenerator IDS = new IdGenerator() {
        @Override
        public String generateSpanId() {
            return NEXT_SPAN.isBound()
                    ? NEXT_SPAN.get().getSpanId()
                    : IdGenerator.random().generateSpanId();
        }

        @Override
        public String generateTraceId() {
            return NEXT_SPAN.isBound()
                    ? NEXT_SPAN.get().getTraceId()
                    : IdGenerator.random().generateTraceId();
        }
    };

    private final Tracer tracer;

    PurchaseTracer(Tracer tracer) {
        this.tracer = tracer;
    }

    /** Records a step that has ended. */
    public void record(String purchaseId, Step step, Instant start, Instant end, Map<String, ?> attributes) {
        SpanBuilder span =
                tracer.spanBuilder(step.spanName).setStartTimestamp(start).setNoParent();
        if (step.parent != null) {
            span.setParent(Context.root().with(Span.wrap(contextOf(purchaseId, step.parent))));
        }
        if (step == Step.PAYMENT) {
            span.addLink(contextOf(purchaseId, Step.PURCHASE));
        }
        attributes.forEach((name, value) -> span.setAttribute(name, value.toString()));
        ScopedValue.where(NEXT_SPAN, contextOf(purchaseId, step))
                .run(() -> span.startSpan().end(end));
    }

    private static SpanContext contextOf(String purchaseId, Step step) {
        return SpanContext.createFromRemoteParent(
                step.traceId(purchaseId), step.spanId(), TraceFlags.getSampled(), TraceState.getDefault());
    }
}
