package dev.stampede.common.tracing;

import dev.stampede.contracts.tracing.SpanIds;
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

/** Records spans that have ended, with ids that the caller chooses. */
public final class SpanRecorder {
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

    SpanRecorder(Tracer tracer) {
        this.tracer = tracer;
    }

    public void record(SpanIds ids, Instant start, Instant end, Map<String, ?> attributes) {
        SpanBuilder span =
                tracer.spanBuilder(ids.name()).setStartTimestamp(start).setNoParent();
        if (ids.parent() != null) {
            span.setParent(Context.root().with(Span.wrap(contextOf(ids.parent()))));
        }
        if (ids.link() != null) {
            span.addLink(contextOf(ids.link()));
        }
        attributes.forEach((name, value) -> span.setAttribute(name, value.toString()));
        ScopedValue.where(NEXT_SPAN, contextOf(ids)).run(() -> span.startSpan().end(end));
    }

    private static SpanContext contextOf(SpanIds ids) {
        return SpanContext.createFromRemoteParent(
                ids.traceId(), ids.spanId(), TraceFlags.getSampled(), TraceState.getDefault());
    }
}
