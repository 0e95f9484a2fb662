package dev.stampede.common.calls;

import java.time.Duration;
import org.hibernate.validator.constraints.time.DurationMin;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How long a service waits for another, or for Redis.
 *
 * @param request for anything a shopper waits on
 * @param admin for work that grows with a sale, such as an audit
 */
@Validated
@ConfigurationProperties("stampede.timeouts")
public record Timeouts(
        @DurationMin(millis = 100) Duration request,
        @DurationMin(millis = 100) Duration admin) {}
