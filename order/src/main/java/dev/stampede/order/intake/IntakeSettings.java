package dev.stampede.order.intake;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How the streams are read.
 *
 * @param batchSize a transaction takes whole stream entries until it has this many tickets
 * @param pause after a transaction that was not full, so that a crowd makes few large transactions instead of many small ones
 * @param reclaimAfter how long an entry may stay unacknowledged before any instance reads it again
 */
@Validated
@ConfigurationProperties("order.intake")
record IntakeSettings(
        @Min(1) @Max(2000) int batchSize,
        @NotNull Duration pause,
        @NotNull Duration reclaimAfter) {}
