package dev.stampede.gateway.proxy;

import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The bounds of the {@link RequestQueue}s.
 *
 * @param login for the routes that take a password, where each request needs a core for a while
 * @param order for one order, its address and the sandbox. All of a sale's winners ask at once, so they may wait long. Few are sent
 *     at once, which leaves the processor to those who are buying or paying.
 * @param payment for the route that gives a payment code, where winners may wait as long. More are sent at once,
 *     because each request waits for the provider.
 * @param api for each of the other routes
 */
@Validated
@ConfigurationProperties(prefix = "gateway.queues", ignoreUnknownFields = false)
record QueueSettings(
        @Valid @NotNull Bounds api,
        @Valid @NotNull Bounds login,
        @Valid @NotNull Bounds order,
        @Valid @NotNull Bounds payment) {

    /**
     * The bounds of one queue.
     *
     * @param maxInFlight requests that are sent at once, for each instance of the service
     * @param maxWait a newcomer who would wait longer than this gets a 503 at once
     * @param usualTime how long a request is taken to last, until the queue has measured it
     */
    record Bounds(
            @Positive int maxInFlight,
            @NotNull @DurationMin(millis = 10) Duration maxWait,
            @NotNull @DurationMin(millis = 1) Duration usualTime) {}
}
