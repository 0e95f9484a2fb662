package dev.stampede.gateway.warmup;

import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/** {@code rehearsal} is how long a warm-up may last. Zero turns the warm-up off. */
@Validated
@ConfigurationProperties("stampede")
record WarmUpSettings(
        @NotNull @DurationMin(seconds = 0) @DurationMax(seconds = 60)
        Duration rehearsal) {}
