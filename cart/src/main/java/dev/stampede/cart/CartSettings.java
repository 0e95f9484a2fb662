package dev.stampede.cart;

import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How long carts are kept.
 *
 * @param idleLife how long a line lasts after its last change
 */
@Validated
@ConfigurationProperties("cart")
record CartSettings(@NotNull @DurationMin(seconds = 1) Duration idleLife) {}
