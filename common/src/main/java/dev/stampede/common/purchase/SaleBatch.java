package dev.stampede.common.purchase;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The attempts on one sale that were waiting at the gateway at the same moment.
 *
 * @param knownHolders the version of the {@link Lease}'s filter that the gateway already has
 */
public record SaleBatch(
        long saleId, List<Attempt> attempts, @Nullable String knownHolders) {

    /** Takes a list of batches, and answers with {@link Decisions} for each. */
    public static final String PATH = "/internal/purchases";

    /** In all the batches of one request. */
    public static final int MAX_ATTEMPTS = 1000;
}
