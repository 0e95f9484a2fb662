package dev.stampede.common.purchase;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.stampede.common.api.Ids;
import org.jspecify.annotations.Nullable;

/**
 * One buyer's try at a sale.
 *
 * @param id of the ticket, if it gets one; also the request's, unless it came with a {@code requestId}
 * @param key its idempotency key
 */
public record Attempt(
        String id,
        @JsonFormat(shape = STRING) long buyerId,
        String key,
        int quantity,
        boolean wouldWait,
        @Nullable String requestId) {
    public static Attempt of(long buyerId, String key, int quantity, boolean wouldWait) {
        return new Attempt(Ids.newTimeId(), buyerId, key, quantity, wouldWait, null);
    }
}
