package dev.stampede.common.api;

import dev.stampede.contracts.error.ErrorCode;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The two kinds of id: row numbers, which MySQL gives out, and time ids, which any instance can make alone. */
public final class Ids {

    private static final Predicate<String> NUMBER =
            Pattern.compile("[0-9]{1,18}").asMatchPredicate();
    private static final Predicate<String> TIME_ID =
            Pattern.compile("[0-9a-f]{28}").asMatchPredicate();
    private static final int MAX_LISTED = 200;
    private static final HexFormat HEX = HexFormat.of();
    private static final SecureRandom RANDOM = new SecureRandom();

    private Ids() {}

    /**
     * 28 hex digits: the millisecond, so that rows are appended in order, then 64 random bits. Unlike a snowflake id it
     * needs no worker number and survives a clock that steps back.
     */
    public static String newTimeId() {
        return HEX.toHexDigits(System.currentTimeMillis(), 12) + HEX.toHexDigits(RANDOM.nextLong());
    }

    /** The millisecond in which a time id was made. */
    public static Instant timeOf(String timeId) {
        return Instant.ofEpochMilli(HexFormat.fromHexDigitsToLong(timeId, 0, 12));
    }

    public static boolean isTimeId(String text) {
        return TIME_ID.test(text);
    }

    public static boolean isNumber(String text) {
        return NUMBER.test(text);
    }

    /** Parses the query parameter {@code ids}, and gives each id once. A malformed list ends the request as a 400. */
    public static List<Long> numbers(List<String> ids) {
        if (ids.size() > MAX_LISTED || !ids.stream().allMatch(Ids::isNumber)) {
            throw ErrorCode.BAD_ID_LIST.exception(MAX_LISTED);
        }
        return ids.stream().map(Long::valueOf).distinct().toList();
    }

    /** Parses a row number that a client sent. A malformed number is a 404, like any unknown id. */
    public static long number(String kind, String text) {
        if (!isNumber(text)) {
            throw ErrorCode.UNKNOWN_ID.exception(kind, text);
        }
        return Long.parseLong(text);
    }
}
