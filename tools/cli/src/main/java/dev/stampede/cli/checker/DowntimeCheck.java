package dev.stampede.cli.checker;

import static java.util.stream.Collectors.groupingBy;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Exchange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * How much a drill's buyers felt of its faults.
 *
 * @param exchanges those that were answered from {@code since} on, in the order of their answers
 * @param saleId a sale that never runs out
 * @param since when the shop had warmed up, and the faults were next
 */
public record DowntimeCheck(List<Exchange> exchanges, String saleId, long since) {
    private static final int LONGEST_HANG_MILLIS = 3000;

    /** What a drill allows. The promises about stock and money must hold in every drill. */
    public enum Allowance {
        /** Buying may stop until the fault ends. */
        OUTAGE(120),
        FAILOVER(10),
        /** A failover, in which a request that was on the lost host hangs until the proxy or the buyer gives up. */
        LOST_HOST(15),
        /** Buying goes on. */
        BRIEF_PAUSE(3),
        /** Buying goes on, and carts must refuse new lines. */
        FULL_CARTS(3),
        /** Not one purchase may fail. A payment or a cancellation may, and is repeated. */
        NO_FAILED_PURCHASE(3),
        /** Not one request may fail. */
        NOTHING(3);

        private final int secondsUnavailable;

        Allowance(int secondsUnavailable) {
            this.secondsUnavailable = secondsUnavailable;
        }
    }

    /** A time in which the sale accepted no purchase. */
    public record Gap(long from, long millis) {}

    public Gap longestGap() {
        Gap longest = new Gap(since, 0);
        long lastSoldAt = since;
        for (Exchange sold : where(it -> it.isAccepted() && it.isIn(saleId))) {
            if (sold.answeredAt() - lastSoldAt > longest.millis()) {
                longest = new Gap(lastSoldAt, sold.answeredAt() - lastSoldAt);
            }
            lastSoldAt = sold.answeredAt();
        }
        return longest;
    }

    public long slowestMillis() {
        return exchanges.stream().mapToLong(Exchange::millis).max().orElse(0);
    }

    public List<Breach> breaches(Allowance allowance) {
        var breaches = new ArrayList<Breach>();
        if (allowance != Allowance.LOST_HOST && slowestMillis() > LONGEST_HANG_MILLIS) {
            breaches.add(new Breach(
                    Promise.IN_TIME, "a request hung for over 3 s", where(it -> it.millis() > LONGEST_HANG_MILLIS)));
        }
        Gap gap = longestGap();
        if (gap.millis() > 1000L * allowance.secondsUnavailable) {
            Predicate<Exchange> inGap =
                    it -> it.answeredAt() >= gap.from() && it.answeredAt() <= gap.from() + gap.millis();
            breaches.add(new Breach(Promise.IN_TIME, "buying stopped for too long", inGap.and(it -> it.isIn(saleId))));
        }
        Predicate<Exchange> mayNotFail =
                it -> allowance == Allowance.NOTHING || (allowance == Allowance.NO_FAILED_PURCHASE && it.isPurchase());
        where(mayNotFail.and(it -> it.answer().putOff())).stream()
                .collect(groupingBy(it -> it.answer().describe()))
                .forEach((answer, failed) -> breaches.add(
                        new Breach(Promise.REQUESTS_SUCCEED, failed.size() + " requests got " + answer, failed)));
        // A cart service that has just started may give a 503 for being slow, so only the last must name the cause.
        List<Exchange> carts = where(it -> it.is(Action.FILL_CART));
        if (allowance == Allowance.FULL_CARTS
                && (carts.stream().anyMatch(Exchange::succeeded)
                        || !carts.getLast().answer().cause().equals("no_room_for_carts"))) {
            breaches.add(new Breach(Promise.OVERLOAD_IS_REFUSED, "a cart was not refused for want of room", carts));
        }
        return breaches;
    }

    private List<Exchange> where(Predicate<Exchange> condition) {
        return exchanges.stream().filter(condition).toList();
    }
}
