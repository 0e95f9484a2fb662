package dev.stampede.order.checkout;

import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The terms of an order from a cart.
 *
 * @param payWithin how long it holds its units unpaid
 */
@Validated
@ConfigurationProperties("order.checkout")
record CheckoutSettings(
        @NotNull @DurationMin(seconds = 1) @DurationMax(days = 1)
        Duration payWithin) {}
