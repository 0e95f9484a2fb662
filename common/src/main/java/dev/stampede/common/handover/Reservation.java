package dev.stampede.common.handover;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a ticket that never changes, as Redis keeps it and the stream carries it.
 *
 * @param id the ticket's, and so the order's
 * @param key the idempotency key that it was bought with
 */
public record Reservation(
        String id,
        @JsonFormat(shape = STRING) long buyerId,
        String key,
        int quantity,
        @Nullable List<Integer> serials) {}
