package dev.stampede.common.purchase;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to one {@link Attempt}.
 *
 * @param ticket if it was accepted
 * @param tickets the buyer's latest tickets, if it was refused and they have any
 * @param holdMillis how long to keep the answer back, until no gateway has a lease that would contradict it
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Decision(
        Verdict verdict,
        @Nullable Ticket ticket,
        @Nullable List<Ticket> tickets,
        @Nullable Long holdMillis) {

    public static Decision of(Verdict verdict) {
        return new Decision(verdict, null, null, null);
    }
}
