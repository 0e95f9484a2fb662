package dev.stampede.order.checkout;

import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * Settings for orders from carts.
 *
 * @param payWithin how long an unpaid order holds its units before it expires
 */
@Validated
@ConfigurationProperties("order.checkout")
record CheckoutSettings(
        @NotNull @DurationMin(seconds = 1) @DurationMax(days = 1)
        Duration payWithin) {}
