package dev.stampede.cli.drill;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The replies that the buyers got during a drill. Thread-safe. */
final class BuyerHistory {
    /** Each ticket of a 202, with the time when the request that got it was sent. */
    final Map<String, Instant> tickets = new ConcurrentHashMap<>();

    /** Orders whose payment the phone confirmed. */
    final Set<String> paid = ConcurrentHashMap.newKeySet();

    /** Orders whose cancellation the shop confirmed. */
    final Set<String> cancelled = ConcurrentHashMap.newKeySet();

    /** Orders for which a payment code was requested. No other order can have been paid. */
    final Set<String> paymentRequested = ConcurrentHashMap.newKeySet();

    /** Answers that no rule of the API allows here. */
    final Set<String> unexpectedReplies = ConcurrentHashMap.newKeySet();

    final AtomicInteger failedPurchases = new AtomicInteger();

    /** When Redis was wiped. Only a ticket that was requested before this may be lost. */
    volatile Instant wipedAt = Instant.MIN;

    private long lastSaleNanos = System.nanoTime();
    private long longestGapNanos;
    private long slowestNanos;
    private long purchases;
    private final Map<String, Integer> failures = new HashMap<>();

    synchronized void answered(long tookNanos) {
        slowestNanos = Math.max(slowestNanos, tookNanos);
    }

    /** A request got a reply that means "try again", or none. */
    synchronized void failed(String reply) {
        failures.merge(reply, 1, Integer::sum);
    }

    /** A unit was sold in the sale that never runs out. */
    synchronized void sold() {
        long now = System.nanoTime();
        longestGapNanos = Math.max(longestGapNanos, now - lastSaleNanos);
        lastSaleNanos = now;
        purchases++;
    }

    /** Times count from here, when the shop has warmed up and the fault is next. */
    synchronized void startTiming() {
        lastSaleNanos = System.nanoTime();
        longestGapNanos = 0;
        slowestNanos = 0;
        failures.clear();
    }

    synchronized long purchases() {
        return purchases;
    }

    /** How many requests failed with each reply. */
    synchronized Map<String, Integer> failures() {
        return Map.copyOf(failures);
    }

    synchronized Duration unavailable() {
        return Duration.ofNanos(longestGapNanos);
    }

    synchronized Duration slowest() {
        return Duration.ofNanos(slowestNanos);
    }
}
