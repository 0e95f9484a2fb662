package dev.stampede.cli.http;

import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** When a blocking caller sends a request again. */
public enum Retry {
    NEVER,
    /** After the reply's {@code Retry-After}. */
    AS_TOLD,
    /** Four times a second, so that the length of an outage can be measured. */
    QUICKLY,
    /** Ever later, or a crowd's repeats would take the processor from a service that is starting. */
    BACKING_OFF;

    public static final Duration LONGEST_OUTAGE = Duration.ofMinutes(3);
    private static final int LONGEST_BACKOFF_MILLIS = 12_000;

    /** Returns the last reply, whatever it is. {@code attempt} is given its number, from 1. */
    public Reply send(IntFunction<Reply> attempt, Predicate<Reply> again) {
        Instant giveUpAt = Instant.now().plus(LONGEST_OUTAGE);
        for (int number = 1; ; number++) {
            Reply reply = attempt.apply(number);
            if (this == NEVER || !again.test(reply) || Instant.now().isAfter(giveUpAt)) {
                return reply;
            }
            Waiting.pause(this == QUICKLY ? 250 : reply.retryAfter().toMillis());
            if (this == BACKING_OFF) {
                Waiting.pause(
                        ThreadLocalRandom.current().nextInt(Math.min(number * number * 1000, LONGEST_BACKOFF_MILLIS)));
            }
        }
    }
}
