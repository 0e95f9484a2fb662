package dev.stampede.contracts.tracing;

import org.jspecify.annotations.Nullable;

/** The name and the ids of one span, with those of its parent or of a span that it links to. */
public record SpanIds(
        String name,
        String traceId,
        String spanId,
        @Nullable SpanIds parent,
        @Nullable SpanIds link) {}
