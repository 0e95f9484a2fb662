package dev.stampede.order.payment;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;

/** When a payment is next checked. Callbacks bring most news, so polling slows as a payment gets older. */
final class PollingSchedule {
    static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(5);

    /** Must stay under the minute after which the money audit reports a payment as missed. */
    private static final Duration LONGEST_INTERVAL = Duration.ofSeconds(45);

    private PollingSchedule() {}

    /** After a third of the time since the request, within the shortest and the longest interval. */
    static Instant byAge(Instant now, Instant requestedAt) {
        Duration thirdOfAge = Duration.between(requestedAt, now).dividedBy(3);
        return now.plus(Comparators.max(SHORTEST_INTERVAL, Comparators.min(thirdOfAge, LONGEST_INTERVAL)));
    }

    /** By its age, or at the order's deadline if that comes first. */
    static Instant forPayment(Instant now, Instant requestedAt, Instant payBy) {
        Instant next = byAge(now, requestedAt);
        return payBy.isAfter(now) && payBy.isBefore(next) ? payBy : next;
    }

    /** As WeChat Pay advises: every minute for five minutes, then after 5, 10, 20 and 30 minutes. */
    static Instant forRefund(Instant now, Instant requestedAt) {
        long age = Duration.between(requestedAt, now).toMinutes();
        int minutes;
        if (age < 5) {
            minutes = 1;
        } else if (age < 10) {
            minutes = 5;
        } else if (age < 20) {
            minutes = 10;
        } else if (age < 40) {
            minutes = 20;
        } else {
            minutes = 30;
        }
        return now.plus(Duration.ofMinutes(minutes));
    }
}
