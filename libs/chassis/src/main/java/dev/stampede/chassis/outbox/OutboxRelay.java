package dev.stampede.chassis.outbox;

import com.google.common.collect.MapMaker;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;

/** Delivers in the background what a service's {@link Outbox} beans hold. Import it where there is a table {@code outbox}. */
public final class OutboxRelay {

    private record DueLane(String kind, long lane) {}

    /** The limit is for each receiver, because one that hangs must not use up the calls of the others. */
    private static final int LANES_AT_ONCE = 8;

    private final OutageLog outages = new OutageLog(OutboxRelay.class);
    private final IdlePause idle = new IdlePause();
    private final Set<List<Object>> started = ConcurrentHashMap.newKeySet();
    private final Map<String, Semaphore> permitsByReceiver =
            new MapMaker().weakValues().makeMap();
    private final JdbcClient jdbc;
    private final ObjectProvider<Outbox<?>> outboxes;

    OutboxRelay(JdbcClient jdbc, ObjectProvider<Outbox<?>> outboxes) {
        this.jdbc = jdbc;
        this.outboxes = outboxes;
    }

    @Scheduled(fixedDelay = 200, timeUnit = TimeUnit.MILLISECONDS)
    void poll() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        List<DueLane> lanes = sql("SELECT kind, lane FROM outbox GROUP BY kind, lane HAVING MIN(due_at) <= NOW(3)")
                .query((row, _) -> new DueLane(row.getString("kind"), row.getLong("lane")))
                .list();
        for (DueLane due : lanes) {
            outboxes.stream()
                    .filter(outbox -> outbox.kind.equals(due.kind()))
                    .forEach(outbox -> start(outbox.receiverOf(due.lane()), due, () -> outbox.deliverDue(due.lane())));
        }
    }

    /** Runs a lane's delivery on a thread of its own, once the receiver has room. Does nothing if the lane has one already. */
    public void start(String receiver, Object lane, Runnable delivery) {
        List<Object> key = List.of(receiver, lane);
        if (!started.add(key)) {
            return;
        }
        Semaphore permits = permitsByReceiver.computeIfAbsent(receiver, _ -> new Semaphore(LANES_AT_ONCE, true));
        Thread.startVirtualThread(() -> {
            permits.acquireUninterruptibly();
            try {
                delivery.run();
            } catch (RuntimeException e) {
                outages.warn("Messages for " + receiver + " wait", e);
            } finally {
                permits.release();
                started.remove(key);
            }
        });
    }

    void markBusy() {
        idle.markBusy();
    }

    JdbcClient.StatementSpec sql(String statement) {
        return jdbc.sql(statement);
    }
}
