package dev.stampede.contracts.purchase;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Purchase}: a ticket, or a refusal. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface PurchaseResult {

    /** A 202. The buyer must not get it sooner than {@code delayMillis} from now, which is nearly always 0. */
    record Accepted(Ticket ticket, long delayMillis) implements PurchaseResult {}

    /**
     * Any other answer.
     *
     * @param tickets the buyer's latest tickets, if they explain the refusal
     * @param retryAfterSeconds for a 429 or a 503
     */
    record Refused(ApiError error, @Nullable List<Ticket> tickets, long retryAfterSeconds) implements PurchaseResult {

        public static Refused of(ErrorCode code, Object... args) {
            return new Refused(code.with(args), null, 1);
        }

        public ErrorCode code() {
            return error.code();
        }

        public int status() {
            return error.code().status();
        }
    }

    /** Seckill's reply to a batch: a result for the id of each purchase. */
    record Batch(Map<String, PurchaseResult> byId) {}

    default boolean isSoldOutOrInLine() {
        return this instanceof Accepted accepted
                ? accepted.ticket().status() == TicketStatus.WAITING
                : is(ErrorCode.SOLD_OUT);
    }

    default boolean is(ErrorCode code) {
        return this instanceof Refused refused && refused.code() == code;
    }
}
