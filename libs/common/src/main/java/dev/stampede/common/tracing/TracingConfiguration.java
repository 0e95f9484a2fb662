package dev.stampede.common.tracing;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.sdk.resources.Resource;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.export.BatchSpanProcessor;
import java.time.Duration;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Spring Boot builds the OpenTelemetry SDK around this tracer provider, and names the service. */
@AutoConfiguration
@ConditionalOnClass(SdkTracerProvider.class)
@ConditionalOnBooleanProperty(TracingSettings.ENABLED)
class TracingConfiguration {

    @Bean
    SdkTracerProvider tracerProvider(Resource service, @Value("${stampede.tracing.url}") String url) {
        return SdkTracerProvider.builder()
                .setResource(service)
                .setIdGenerator(SpanRecorder.IDS)
                .addSpanProcessor(BatchSpanProcessor.builder(new ZipkinExporter(url))
                        .setScheduleDelay(Duration.ofMillis(500))
                        .build())
                .build();
    }

    @Bean
    SpanRecorder spanRecorder(OpenTelemetry telemetry) {
        return new SpanRecorder(telemetry.getTracer("stampede"));
    }
}
