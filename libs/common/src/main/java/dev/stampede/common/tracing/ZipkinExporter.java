package dev.stampede.common.tracing;

import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.trace.data.SpanData;
import io.opentelemetry.sdk.trace.export.SpanExporter;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sends spans as Zipkin's JSON. Zipkin does not read OTLP, and OpenTelemetry no longer releases an exporter for it. */
final class ZipkinExporter implements SpanExporter {

    /** Its times are microseconds. */
    private record ZipkinSpan(
            String traceId,
            String id,
            @Nullable String parentId,
            String name,
            long timestamp,
            long duration,
            Map<String, String> localEndpoint,
            Map<String, String> tags) {}

    private final OutageLog outages = new OutageLog(ZipkinExporter.class);
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final HttpRequest.Builder request;

    ZipkinExporter(String url) {
        request = HttpRequest.newBuilder(URI.create(url.strip().replaceFirst("/*(api/v2/spans)?$", "/api/v2/spans")))
                .header("Content-Type", "application/json")
                .timeout(Duration.ofSeconds(5));
    }

    /** Spans that cannot be delivered are dropped. */
    @Override
    public CompletableResultCode export(Collection<SpanData> spans) {
        var body = HttpRequest.BodyPublishers.ofString(
                Json.write(spans.stream().map(ZipkinExporter::convert).toList()));
        try {
            int status = http.send(request.copy().POST(body).build(), HttpResponse.BodyHandlers.discarding())
                    .statusCode();
            if (status / 100 == 2) {
                return CompletableResultCode.ofSuccess();
            }
            throw new IOException("STAMPEDE_TRACING_URL answered " + status);
        } catch (IOException e) {
            outages.warn("Some traces were dropped", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return CompletableResultCode.ofFailure();
    }

    @Override
    public CompletableResultCode flush() {
        return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
        http.shutdownNow();
        return CompletableResultCode.ofSuccess();
    }

    private static ZipkinSpan convert(SpanData span) {
        var tags = new HashMap<String, String>();
        span.getAttributes().forEach((key, value) -> tags.put(key.getKey(), value.toString()));
        // Zipkin has no links.
        span.getLinks()
                .forEach(link -> tags.put("link.trace", link.getSpanContext().getTraceId()));
        String service = String.valueOf(span.getResource().getAttribute(AttributeKey.stringKey("service.name")));
        return new ZipkinSpan(
                span.getTraceId(),
                span.getSpanId(),
                span.getParentSpanContext().isValid() ? span.getParentSpanId() : null,
                span.getName(),
                span.getStartEpochNanos() / 1000,
                Math.max((span.getEndEpochNanos() - span.getStartEpochNanos()) / 1000, 1),
                Map.of("serviceName", service),
                tags);
    }
}
