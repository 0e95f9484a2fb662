package dev.stampede.contracts.tracing;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The spans of a purchase's trace, each with its parent. Usually a trace's context travels in a header, but one batch holds
 * many purchases, and a stream entry has no headers. So each service works the ids out from the purchase's id.
 */
public enum Step {
    PURCHASE("purchase", null),
    BATCH("batch", PURCHASE),
    SCRIPT("purchase.lua", PURCHASE),
    STREAM("stream", SCRIPT),
    MYSQL("mysql transaction", STREAM),
    /** It may come minutes later, so it has a trace of its own, which links to the purchase's. */
    PAYMENT("payment", null);

    private final String spanName;
    private final @Nullable Step parent;

    Step(String spanName, @Nullable Step parent) {
        this.spanName = spanName;
        this.parent = parent;
    }

    /** This step of one purchase. */
    public SpanIds of(String purchaseId) {
        // A purchase's id has 28 hex digits, and a trace's has 32.
        // A span's id needs to be unique only within its trace.
        String traceId = (this == PAYMENT ? "0001" : "0000") + purchaseId;
        String spanId = HexFormat.of().toHexDigits((long) name().hashCode());
        return new SpanIds(
                spanName,
                traceId,
                spanId,
                parent == null ? null : parent.of(purchaseId),
                this == PAYMENT ? PURCHASE.of(purchaseId) : null);
    }
}
