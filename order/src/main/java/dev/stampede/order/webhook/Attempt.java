package dev.stampede.order.webhook;

import dev.stampede.contracts.error.ApiError;
import java.time.Duration;

/** How one try to send a message ended.  The errors are for the admin. */
sealed interface Attempt {

    record Delivered() implements Attempt {}

    /** {@code retryAfter} is the wait that the receiver asked for, or zero. */
    record Failed(ApiError problem, Duration retryAfter) implements Attempt {
        Failed(ApiError problem) {
            this(problem, Duration.ZERO);
        }
    }

    /** No message may go to this URL, so the webhook is disabled until the admin acts. */
    record Unusable(ApiError reason) implements Attempt {}
}
