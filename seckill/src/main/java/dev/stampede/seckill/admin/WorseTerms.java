package dev.stampede.seckill.admin;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.seckill.sale.Sale;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/** Finds what makes an edit worse for those who wait in line. */
final class WorseTerms {
    private WorseTerms() {}

    static Optional<ApiError> find(Sale sale, Sale edited) {
        if (edited.productId() != sale.productId()) {
            return Optional.of(ErrorCode.LINE_IN_USE.with("productId"));
        }
        if (edited.priceCents() > sale.priceCents()) {
            return Optional.of(ErrorCode.CANNOT_RISE.with("priceCents"));
        }
        if (edited.total() < sale.total()) {
            return Optional.of(ErrorCode.CANNOT_FALL.with("stock"));
        }
        // After an earlier start, a winner may not be there to pay. A later one lets more rivals into the draw.
        if (!edited.startsAt().equals(sale.startsAt())) {
            return Optional.of(ErrorCode.CANNOT_MOVE.with("startsAt"));
        }
        if (edited.endsAt().isBefore(sale.endsAt())) {
            return Optional.of(ErrorCode.CANNOT_BE_EARLIER.with("endsAt"));
        }
        if (edited.payWithinSeconds() < sale.payWithinSeconds()) {
            return Optional.of(ErrorCode.CANNOT_FALL.with("payWithinSeconds"));
        }
        // A buyer who leaves, as for another size, could not come back.
        if (openingOf(edited).isAfter(openingOf(sale))) {
            return Optional.of(ErrorCode.CANNOT_BE_LATER.with("lineOpensAt"));
        }
        // A looser rule lets more rivals into the draw. A stricter one would not hold for those who have a place.
        if (!edited.inviteOnly().equals(sale.inviteOnly())) {
            return Optional.of(ErrorCode.LINE_IN_USE.with("inviteOnly"));
        }
        if (!Objects.equals(edited.accountsBefore(), sale.accountsBefore())) {
            return Optional.of(ErrorCode.LINE_IN_USE.with("accountsBefore"));
        }
        return edited.limitPerBuyer() < sale.limitPerBuyer()
                ? Optional.of(ErrorCode.CANNOT_FALL.with("limitPerBuyer"))
                : Optional.empty();
    }

    private static Instant openingOf(Sale sale) {
        return requireNonNullElse(sale.lineOpensAt(), sale.startsAt());
    }
}
