package dev.stampede.catalog.cache;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Name;
import org.springframework.validation.annotation.Validated;

/**
 * How long and how much the caches keep.
 *
 * @param ttl how long Redis serves an entry, plus or minus 20%
 * @param claimLife how long a claim, a lock, an absent marker and an exact price last. Its setting is {@code catalog.cache.lease}.
 * @param localLife how long an instance serves its own copy, and so how long a lost pub/sub message matters
 * @param localSize how many products one instance keeps copies of
 * @param maxMysqlReads reads of MySQL at one moment on one instance
 */
@Validated
@ConfigurationProperties("catalog.cache")
record CacheSettings(
        @NotNull @DurationMin(seconds = 1) @DurationMax(hours = 12)
        Duration ttl,

        @NotNull @DurationMin(seconds = 1) @DurationMax(seconds = 30) @Name("lease")
        Duration claimLife,

        @NotNull @DurationMin(millis = 10) @DurationMax(millis = 700)
        Duration localLife,

        @Positive int localSize,
        @Positive int maxMysqlReads) {}
