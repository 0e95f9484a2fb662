package dev.stampede.gateway.purchase;

import dev.stampede.common.purchase.SaleBatch;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Positive;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The bounds of batching.
 *
 * @param maxSize purchases in one batch, which bounds how long one script holds Redis
 * @param maxInFlight batches under way at once; purchases that arrive meanwhile form the next one
 * @param minSizeToOverlap a smaller batch waits until none is under way, since every batch costs a sync to disk
 * @param maxWaiting purchases waiting for a batch, past which they get a 503
 */
@Validated
@ConfigurationProperties("gateway.batching")
record BatchSettings(
        @Min(1) @Max(SaleBatch.MAX_ATTEMPTS) int maxSize,
        @Positive int maxInFlight,
        @Positive int minSizeToOverlap,
        @Positive int maxWaiting) {}
