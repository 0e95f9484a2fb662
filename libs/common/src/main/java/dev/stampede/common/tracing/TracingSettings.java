package dev.stampede.common.tracing;

import java.util.Map;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Turns OpenTelemetry on if there is somewhere to send traces. */
public final class TracingSettings implements EnvironmentPostProcessor {
    /** The condition of every bean that traces. */
    public static final String ENABLED = "management.opentelemetry.enabled";

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        if (!environment.getProperty("stampede.tracing.url", "").isBlank()) {
            environment.getPropertySources().addFirst(new MapPropertySource("tracing", Map.of(ENABLED, true)));
        }
    }
}
