package dev.stampede.order.payment;

import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * How often the poller looks for work. {@link PollingSchedule} says when each payment is due.
 *
 * @param askRedisEvery for the payments that are due
 * @param askMysqlEvery for the payments that the queue lacks, and those that a restore has marked
 * @param refillInFullEvery even though the queue seems to lack nothing
 */
@Validated
@ConfigurationProperties("order.polling")
record PollingSettings(
        @NotNull Duration askRedisEvery,
        @NotNull Duration askMysqlEvery,
        @NotNull Duration refillInFullEvery) {}
