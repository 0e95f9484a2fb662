package dev.stampede.order.provider;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How the provider is called.
 *
 * @param rate calls a second, of all kinds and all instances together
 * @param timeout of one call, after which its outcome is unknown
 */
@Validated
@ConfigurationProperties(prefix = "stampede.provider", ignoreUnknownFields = false)
public record ProviderSettings(
        @Min(1) @Max(10_000) int rate,

        @NotNull @DurationMin(millis = 100) @DurationMax(seconds = 20)
        Duration timeout) {}
