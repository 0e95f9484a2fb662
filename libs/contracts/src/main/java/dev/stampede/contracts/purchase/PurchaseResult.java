package dev.stampede.common.purchase;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Purchase}: a ticket, or a refusal. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
public sealed interface PurchaseResult {

    /** A 202. The buyer must not get it sooner than {@code delayMillis} from now, which is nearly always 0. */
    record Accepted(Ticket ticket, long delayMillis) implements PurchaseResult {}

    /**
     * Any other answer. {@link Refusal} lists the usual ones.
     *
     * @param tickets the buyer's latest tickets, if they explain the refusal
     * @param retryAfterSeconds for a 429 or a 503
     */
    record Refused(
            int status,
            String code,
            String detail,
            @Nullable List<Ticket> tickets,
            long retryAfterSeconds) implements PurchaseResult {

        public static Refused of(int status, String code, String detail) {
            return new Refused(status, code, detail, null, 1);
        }
    }

    /** Seckill's reply to a batch: a result for the id of each purchase. */
    record Batch(Map<String, PurchaseResult> byId) {}

    default boolean is(Refusal refusal) {
        return this instanceof Refused refused && refused.code().equals(refusal.code());
    }
}
