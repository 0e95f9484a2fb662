package dev.stampede.gateway.activity;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.catalog.ActiveAccounts;
import dev.stampede.contracts.catalog.ActivityApi;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Tells the catalog which accounts were active each day. A request only adds to a queue, and a job sends batches. */
@Component
public class Activity {

    static final int MAX_WAITING = 100_000;

    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    private static final long RETRY_MILLIS = Duration.ofSeconds(5).toMillis();

    private record Visit(long epochDay, int accountId) {}

    private final BlockingQueue<Visit> waiting = new ArrayBlockingQueue<>(MAX_WAITING);
    private final ActivityApi catalog;

    /** The visits being reported. They stay here until the catalog has confirmed them. */
    private final List<Visit> batch = new ArrayList<>();

    /** The accounts already reported on {@code reportedDay}. An account is queued again with each new token. */
    private final BitSet reported = new BitSet();

    private long reportedDay;

    @Autowired
    Activity(ServiceClients clients) {
        this(clients.create(ActivityApi.class));
    }

    Activity(ActivityApi catalog) {
        this.catalog = catalog;
        Meters.queue("active_buyers", waiting::size);
    }

    /** Queues a visit. Returns when to note this account again: at UTC midnight, or soon if the queue was full. */
    public long note(long accountId, long nowMillis) {
        long day = nowMillis / DAY_MILLIS;
        boolean done = accountId > ActiveAccounts.MAX_ACCOUNT_ID || waiting.offer(new Visit(day, (int) accountId));
        return done ? (day + 1) * DAY_MILLIS : nowMillis + RETRY_MILLIS;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void report() {
        boolean full;
        do {
            waiting.drainTo(batch, ActiveAccounts.MAX_ACCOUNTS - batch.size());
            full = batch.size() == ActiveAccounts.MAX_ACCOUNTS;
            batch.stream().map(Visit::epochDay).distinct().forEach(this::reportDay);
            batch.clear();
        } while (full);
    }

    private void reportDay(long day) {
        if (day != reportedDay) {
            reported.clear();
            reportedDay = day;
        }
        List<Long> ids = batch.stream()
                .filter(visit -> visit.epochDay() == day && !reported.get(visit.accountId()))
                .map(visit -> (long) visit.accountId())
                .distinct()
                .toList();
        if (!ids.isEmpty()) {
            catalog.report(new ActiveAccounts(day, ids));
            ids.forEach(id -> reported.set(id.intValue()));
        }
    }
}
