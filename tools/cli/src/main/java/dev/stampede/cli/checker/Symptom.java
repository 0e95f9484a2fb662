package dev.stampede.cli.checker;

import java.util.Locale;

/** What can be wrong with another seckill, as it shows from outside. Each has its texts in {@code grade.properties}. */
public enum Symptom {
    UNEXPECTED_ANSWER(Promise.REQUESTS_SUCCEED),
    OVERSOLD(Promise.NO_OVERSELL),
    REPEAT_DIFFERS(Promise.ANSWERS_ARE_TRUE),
    TWO_ORDERS(Promise.LIMITS_HOLD),
    SHARED_ID(Promise.ACCEPTED_IS_KEPT),
    REFUSED_BUT_STORED(Promise.ANSWERS_ARE_TRUE),
    LOST(Promise.ACCEPTED_IS_KEPT),
    CANCELLED_STAYS(Promise.ANSWERS_ARE_TRUE),
    BURNED(Promise.NO_UNDERSELL),
    SOLD_OUT_TOO_SOON(Promise.ANSWERS_ARE_TRUE),
    FALSE_LIMIT(Promise.ANSWERS_ARE_TRUE),
    NEVER_EXPIRES(Promise.NO_UNDERSELL),
    PAID_EXPIRED(Promise.MONEY_MATCHES),
    STORED_TOO_SLOWLY(Promise.IN_TIME),
    REFUSALS_ASK_MYSQL(Promise.OVERLOAD_IS_REFUSED),
    WAITS_FOR_MYSQL(Promise.IN_TIME),
    STORED_ONE_BY_ONE(Promise.IN_TIME);

    private final Promise promise;

    Symptom(Promise promise) {
        this.promise = promise;
    }

    Promise promise() {
        return promise;
    }

    /** Whether a right seckill can show this too, while its list of orders lags. */
    public boolean mayPass() {
        return this == LOST || this == CANCELLED_STAYS || this == BURNED;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
