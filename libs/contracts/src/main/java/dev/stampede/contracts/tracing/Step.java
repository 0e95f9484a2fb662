package dev.stampede.common.tracing;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The spans of a purchase's trace, each with its parent. */
public enum Step {
    PURCHASE("purchase", null),
    BATCH("batch", PURCHASE),
    SCRIPT("purchase.lua", PURCHASE),
    STREAM("stream", SCRIPT),
    MYSQL("mysql transaction", STREAM),
    /** It may come minutes later, so it has a trace of its own, which links to the purchase's. */
    PAYMENT("payment", null);

    final String spanName;
    final @Nullable Step parent;

    Step(String spanName, @Nullable Step parent) {
        this.spanName = spanName;
        this.parent = parent;
    }

    /** A purchase's id has 28 hex digits, and a trace's has 32. */
    String traceId(String purchaseId) {
        return (this == PAYMENT ? "0001" : "0000") + purchaseId;
    }

    /** It needs to be unique only within the trace. */
    String spanId() {
        return HexFormat.of().toHexDigits((long) name().hashCode());
    }
}
