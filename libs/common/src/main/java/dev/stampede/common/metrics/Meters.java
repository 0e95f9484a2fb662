package dev.stampede.common.metrics;

import dev.stampede.contracts.error.ErrorCode;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Metrics;
import java.util.function.Supplier;

/** The shop's own metrics. {@code docs/operations.md} lists them. */
public final class Meters {
    private Meters() {}

    /** Publishes a queue's length. Prometheus reads it at each scrape, and gets no value if reading fails. */
    public static void queue(String name, Supplier<Number> length) {
        Gauge.builder("stampede.queue.length", length).tag("queue", name).register(Metrics.globalRegistry);
    }

    public static void gauge(String name, Supplier<Number> value) {
        Gauge.builder("stampede." + name, value).register(Metrics.globalRegistry);
    }

    public static void count(String name, String tag, String value, long amount) {
        Metrics.counter("stampede." + name, tag, value).increment((double) amount);
    }

    public static void refusal(ErrorCode code) {
        count("refusals", "code", code.general().wireName(), 1);
    }
}
