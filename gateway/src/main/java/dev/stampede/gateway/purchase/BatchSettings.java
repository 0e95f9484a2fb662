package dev.stampede.gateway.purchase;

import dev.stampede.contracts.purchase.Purchase;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The bounds of batching.
 *
 * @param maxSize purchases in one batch, which bounds how long one script holds Redis
 * @param maxInFlight batches in flight at once; purchases that arrive meanwhile form the next one
 * @param minSizeToOverlap a smaller batch waits until none is in flight, since every batch costs a sync to disk
 * @param maxWaiting purchases waiting for a batch, past which they get a 503
 * @param maxWait unless most are told "sold out" or join a line, newcomers also get a 503 if a whole batch is waiting, and its first purchase has waited this long, or a quarter of it if anybody was refused in the last second
 */
@Validated
@ConfigurationProperties("gateway.batching")
record BatchSettings(
        @Min(1) @Max(Purchase.MAX_BATCH_SIZE) int maxSize,
        @Positive int maxInFlight,
        @Positive int minSizeToOverlap,
        @Positive int maxWaiting,
        @NotNull Duration maxWait) {}
