package dev.stampede.cli.visitors;

import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** The sale's real stock over time, from exact reads in quick succession. It tells how out of date a page has been. */
final class TrueStock {

    /** A stock that a page showed, until the page got a different one or the run ended. */
    record Showing(ShownSale sale, long until) {}

    private static final long STALLED_AFTER_MILLIS = 1000;

    private final NavigableMap<Long, Long> availableAt = new ConcurrentSkipListMap<>();

    void add(ShownSale read) {
        availableAt.put(read.readAt(), read.available());
    }

    /** For how long it was wrong, at most. The change is taken to have come just after the last read that agrees. */
    long lagMillis(Showing showing) {
        long rightUntil = showing.sale().readAt();
        for (var read : availableAt.tailMap(rightUntil, false).entrySet()) {
            if (read.getValue() != showing.sale().available()) {
                return Math.max(0, showing.until() - rightUntil);
            }
            rightUntil = read.getKey();
        }
        // If the exact reads have stalled, nobody knows that the page was right after the last of them.
        long unknown = showing.until() - rightUntil;
        return unknown > STALLED_AFTER_MILLIS ? unknown : 0;
    }
}
