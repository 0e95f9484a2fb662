package dev.stampede.common.purchase;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Seckill's reply to a {@link SaleBatch}: one decision for each attempt, in order, and perhaps a lease. */
public record Decisions(List<Decision> decisions, @Nullable Lease lease) {

    public static Decisions all(SaleBatch batch, Verdict verdict) {
        return new Decisions(Collections.nCopies(batch.attempts().size(), Decision.of(verdict)), null);
    }
}
