package dev.stampede.order.intake;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.handover.Reservation;
import dev.stampede.common.handover.SaleTerms;
import dev.stampede.common.purchase.PurchaseRequest;
import dev.stampede.common.watch.RequestId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stream entry, read: Redis's word that a buyer has some units.
 *
 * @param requestId if the buyer sent one; else it is the ticket's id
 * @param total the sale's stock at the time
 */
record Claim(
        SaleTerms terms,
        long epoch,
        int total,
        Reservation ticket,
        @Nullable String requestId) {

    private record JustTheRequest(@Nullable String requestId) {}

    private record JustTheSale(long saleId) {}

    /** Throws if the entry is malformed. The entries of a batch repeat their terms, so they share {@code termsSeen}. */
    static Claim parse(Map<String, String> fields, Map<String, SaleTerms> termsSeen) {
        SaleTerms terms = termsSeen.computeIfAbsent(field(fields, "terms"), json -> Json.read(json, SaleTerms.class));
        String reservation = field(fields, "reservation");
        Reservation ticket = Json.read(reservation, Reservation.class);
        checkArgument(Ids.isTimeId(ticket.id()), "The ticket's id is malformed");
        checkArgument(IdempotencyKey.isValid(ticket.key()), "The ticket's key is malformed");
        checkArgument(
                ticket.quantity() >= 1 && ticket.quantity() <= PurchaseRequest.MAX_QUANTITY,
                "The ticket's quantity is out of range");
        return new Claim(
                terms,
                Long.parseLong(field(fields, "epoch")),
                Integer.parseInt(field(fields, "total")),
                ticket,
                reservation.contains("requestId")
                        ? RequestId.given(
                                Json.read(reservation, JustTheRequest.class).requestId())
                        : null);
    }

    /** The sale of an entry that may be malformed, if that much can be read. */
    static @Nullable Long saleIdOf(Map<String, String> fields) {
        try {
            return Json.read(field(fields, "terms"), JustTheSale.class).saleId();
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    private static String field(Map<String, String> fields, String name) {
        return requireNonNull(fields.get(name), () -> "The entry has no " + name);
    }
}
