package dev.stampede.seckill.stock;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The bounds that the purchase script works within.
 *
 * @param maxBacklog unstored tickets in one partition's stream, past which purchases get a 503
 * @param lease how long a gateway may say "sold out" without asking, and so how long a freed unit may wait
 * @param maxLeaseHolders a sale with more ticket holders grants no lease, because their filter would be too large
 * @param maxLine buyers waiting in one sale
 */
@Validated
@ConfigurationProperties("seckill.purchase")
public record PurchaseSettings(
        @Positive int maxBacklog,

        @NotNull @DurationMin(millis = 10) @DurationMax(millis = 500)
        Duration lease,

        @PositiveOrZero int maxLeaseHolders,
        @Positive int maxLine) {}
