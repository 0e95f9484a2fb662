package dev.stampede.sandbox.callback;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.OutageLog;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Starts the callbacks that are due. Each receiver has a share of the requests in flight, so a slow one delays only
 * its own. What is in flight is known only in memory: a restart sends it again, and a second instance would send it too.
 */
@Component
class CallbackDispatcher {

    // The copies of one callback go out together, so the last callback to start may exceed these limits.
    private static final int MAX_PER_RECEIVER = 32;
    private static final int MAX_IN_ALL = 256;

    /** So that a round serves many payments, when many come at once. */
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(100);

    /** At most one round runs and one waits. Further wake-ups are dropped, since the waiting round covers them. */
    private final ExecutorService rounds = new ThreadPoolExecutor(
            1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(1), new ThreadPoolExecutor.DiscardPolicy());

    private final ExecutorService attempts = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, Callback> inFlight = new ConcurrentHashMap<>();
    private final OutageLog outages = new OutageLog(CallbackDispatcher.class);
    private final CallbackMapper callbacks;
    private final CallbackSender sender;

    CallbackDispatcher(CallbackMapper callbacks, CallbackSender sender) {
        this.callbacks = callbacks;
        this.sender = sender;
    }

    /** A new callback wakes the dispatcher at once. The timer is for retries, which are 15 s or more apart. */
    @Scheduled(fixedDelay = 3, timeUnit = TimeUnit.SECONDS)
    void wake() {
        rounds.execute(() -> {
            try {
                startDue();
            } catch (RuntimeException e) {
                outages.warn("Cannot start the callbacks that are due", e);
            }
            Uninterruptibles.sleepUninterruptibly(BETWEEN_ROUNDS);
        });
    }

    @PreDestroy
    void stop() {
        rounds.shutdownNow();
        attempts.shutdownNow();
    }

    private void startDue() {
        // Copied before MySQL is read: an attempt that ends in between would look both due and idle.
        var busy = Set.copyOf(inFlight.keySet());
        Instant now = Instant.now();
        for (String receiver : callbacks.receiversDue(now)) {
            for (Callback callback : callbacks.due(receiver, now, MAX_PER_RECEIVER)) {
                if (!busy.contains(callback.id()) && hasRoom(receiver)) {
                    inFlight.put(callback.id(), callback);
                    attempts.execute(() -> attempt(callback));
                }
            }
        }
    }

    private boolean hasRoom(String receiver) {
        int all = 0;
        int own = 0;
        for (Callback callback : inFlight.values()) {
            all += callback.copies();
            own += callback.notifyUrl().equals(receiver) ? callback.copies() : 0;
        }
        return all < MAX_IN_ALL && own < MAX_PER_RECEIVER;
    }

    private void attempt(Callback callback) {
        try {
            int acknowledged = sender.deliver(callback);
            Instant retryAt = acknowledged > 0 ? null : callback.retryAfter(Instant.now());
            callbacks.recordAttempt(callback.id(), acknowledged, callback.copies() - acknowledged, retryAt);
        } catch (InterruptedException stopping) {
            return;
        } catch (RuntimeException e) {
            outages.warn("Cannot record a callback, so it stays due", e);
            return;
        } finally {
            inFlight.remove(callback.id());
        }
        wake();
    }
}
