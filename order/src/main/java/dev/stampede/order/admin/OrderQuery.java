package dev.stampede.order.admin;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.TimeReader;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.OrderFilter;
import dev.stampede.order.orders.OrderStatus;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The filters of the admin's list of orders, and of its export. */
record OrderQuery(
        @Schema(type = "string") @Nullable Long saleId,
        @Nullable OrderStatus status,

        @Schema(description = "true: only those with a paymentProblem.") @Nullable
        Boolean stuck,

        @Schema(description = "A username.") @Nullable String buyer,

        @Schema(description = "A part of the buyer's or the recipient's name.") @Nullable
        String name,

        @Nullable String trackingNumber,
        @Nullable String orderId,

        @Schema(description = "Made at this time or later. RFC 3339, with an offset.") @Nullable
        String since,

        @Schema(description = "Made before this time.") @Nullable
        String until,

        @Schema(description = "false leaves out the orders that are on hold, and those of load tests.") @Nullable
        Boolean shipped,

        @Schema(description = "true: only those with a shippingHold.") @Nullable
        Boolean held) {

    /** Stands for a buyer who is not found. No account has this id, so the list is empty. */
    private static final long NOBODY = -1;

    OrderFilter toFilter(Buyers buyers) {
        return new OrderFilter(
                given(buyer).map(name -> buyers.idOf(name).orElse(NOBODY)).orElse(null),
                saleId,
                status,
                Boolean.TRUE.equals(stuck),
                given(orderId).map(OrderQuery::checkedId).orElse(null),
                given(since).map(text -> time("since", text)).orElse(null),
                given(until).map(text -> time("until", text)).orElse(null),
                shipped,
                Boolean.TRUE.equals(held),
                given(name)
                        .map(text -> new OrderFilter.PartOfName(text, buyers.idsWithNamePart(text)))
                        .orElse(null),
                given(trackingNumber).orElse(null));
    }

    private static Optional<String> given(@Nullable String parameter) {
        return Optional.ofNullable(parameter).map(String::strip).filter(text -> !text.isEmpty());
    }

    private static String checkedId(String typed) {
        String id = typed.toLowerCase(Locale.ROOT);
        if (!Ids.isTimeId(id)) {
            throw ErrorCode.NOT_AN_ORDER_ID.exception();
        }
        return id;
    }

    private static Instant time(String name, String text) {
        try {
            // In a query, a "+" that was not encoded arrives as a space.
            Instant time = TimeReader.parse(text.replaceFirst("(:\\d\\d(?:\\.\\d+)?) (\\d\\d:?\\d\\d)$", "$1+$2"));
            if (time.isBefore(Instant.EPOCH) || time.isAfter(Instant.parse("9999-01-01T00:00:00Z"))) {
                throw ErrorCode.YEAR_OUT_OF_RANGE.exception(name, "1970", "9998");
            }
            return time;
        } catch (DateTimeParseException e) {
            throw ErrorCode.NOT_A_TIME.exception(name);
        }
    }
}
