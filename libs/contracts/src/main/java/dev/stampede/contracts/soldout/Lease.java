package dev.stampede.contracts.soldout;

import org.jspecify.annotations.Nullable;

/**
 * Redis's promise that a sale will sell nothing for a while, so that the gateway may say "sold out" without asking.
 *
 * @param millis how long, counted from before the gateway asked for it
 * @param limitPerBuyer a larger purchase has another answer, {@code limit_reached}
 * @param holdersVersion names the set of buyers who have a ticket; they too get another answer
 * @param holders that set as {@link Holders#toBytes}, left out if the gateway has this version
 */
@SuppressWarnings("ArrayRecordComponent") // Jackson writes it as Base64, and leases are never compared.
public record Lease(long millis, int limitPerBuyer, String holdersVersion, byte @Nullable [] holders) {

    /** {@code knownVersion} is the version of the holders that the gateway already has. */
    public record Request(long saleId, @Nullable String knownVersion) {}
}
