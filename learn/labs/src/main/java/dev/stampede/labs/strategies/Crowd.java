package dev.stampede.labs.strategies;

import dev.stampede.labs.support.Race;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntSupplier;

/** Sends the same buyers against any strategy, a fixed number of them at a time. */
record Crowd(int buyers, int stock) {
    static final int AT_A_TIME = 30;

    /** What the buyers saw, and how many units the stored stock has lost. */
    record Outcome(String strategy, int sold, int taken, int oversold, int unsold, long perSecond, double p99Millis) {}

    Outcome sendAgainst(String name, Strategy strategy, IntSupplier unitsTaken) {
        var nextBuyer = new AtomicInteger();
        var sold = new AtomicInteger();
        long[] nanos = new long[buyers];
        long start = System.nanoTime();
        var _ = Race.winners(AT_A_TIME, _ -> {
            for (int buyer = nextBuyer.getAndIncrement(); buyer < buyers; buyer = nextBuyer.getAndIncrement()) {
                long asked = System.nanoTime();
                sold.addAndGet(strategy.buy(buyer) ? 1 : 0);
                nanos[buyer] = System.nanoTime() - asked;
            }
            return true;
        });
        long perSecond = Math.round(buyers * 1e9 / (System.nanoTime() - start));
        Arrays.sort(nanos);
        return new Outcome(
                name,
                sold.get(),
                unitsTaken.getAsInt(),
                Math.max(sold.get() - stock, 0),
                Math.max(stock - sold.get(), 0),
                perSecond,
                nanos[buyers * 99 / 100] / 1e6);
    }
}
