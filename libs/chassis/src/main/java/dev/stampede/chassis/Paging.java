package dev.stampede.chassis;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The {@code ?limit=} and {@code ?cursor=} of a list. The cursor names the last row seen (keyset pagination). */
public record Paging(
        @Min(1) @Max(200) @Nullable Integer limit, @Nullable String cursor) {

    public int size() {
        return requireNonNullElse(limit, 50);
    }

    /** The cursor of a list of time ids, newest first. The first page gets "g", which sorts after every hex id. */
    public String beforeTimeId() {
        return checked(Ids::isTimeId, "g");
    }

    /** The cursor of a list of row numbers, oldest first. */
    public long afterNumber() {
        return Long.parseLong(checked(Ids::isNumber, "0"));
    }

    /** The cursor of a list of row numbers, newest first. */
    public long beforeNumber() {
        return Long.parseLong(checked(Ids::isNumber, Long.toString(Long.MAX_VALUE)));
    }

    /** The cursor of any other list, or {@code start} if there is none. */
    public String checked(Predicate<String> wellFormed, String start) {
        if (cursor == null || cursor.isBlank()) {
            return start;
        }
        if (!wellFormed.test(cursor)) {
            throw ErrorCode.BAD_CURSOR.exception();
        }
        return cursor;
    }
}
