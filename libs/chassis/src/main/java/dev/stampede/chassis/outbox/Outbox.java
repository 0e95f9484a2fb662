package dev.stampede.chassis.outbox;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import org.springframework.jdbc.support.GeneratedKeyHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.util.Assert;

/**
 * One kind of message in the table {@code outbox}. A message is added in the transaction that it describes, and deleted
 * once its receiver has it. Its writer delivers it right after the commit, and {@link OutboxRelay} delivers what is left
 * behind. Neither takes a lock, so a receiver must accept a message twice, and after a later one. For a receiver that
 * cannot tell a repeat, see {@link #claim}.
 *
 * <p>A <em>lane</em> is a number that groups messages, such as their buyer's id. A slow lane holds up no other.
 */
public abstract class Outbox<T> {

    private final OutageLog outages = new OutageLog(getClass());
    private final OutboxRelay relay;
    final String kind;
    private final int maxBatchSize;

    protected Outbox(OutboxRelay relay, String kind, int maxBatchSize) {
        this.relay = relay;
        this.kind = kind;
        this.maxBatchSize = maxBatchSize;
    }

    /** Returns once the receiver has all the messages, and throws otherwise. */
    protected abstract void send(List<OutboxMessage> messages);

    /** Names the server that a lane's messages wait for. Override it if there are several, which can hang one by one. */
    protected String receiverOf(long lane) {
        return kind;
    }

    /**
     * Override it to keep two instances from sending one row: the relay first moves the row's due time on by this much.
     * If it dies then, the row is sent again after that time.
     */
    protected Duration claim() {
        return Duration.ZERO;
    }

    /** The row is due for the relay a little later, because its writer is about to deliver it. */
    public OutboxMessage add(long lane, T body) {
        return add(lane, body, Duration.ofMillis(300));
    }

    public OutboxMessage add(long lane, T body, Duration dueIn) {
        Assert.state(TransactionSynchronizationManager.isActualTransactionActive(), "Add a message in a transaction");
        String json = Json.write(body);
        var id = new GeneratedKeyHolder();
        relay.sql("INSERT INTO outbox (kind, lane, body, due_at) VALUES (?, ?, ?, NOW(3) + INTERVAL ? MICROSECOND)")
                .params(kind, lane, json, dueIn.toMillis() * 1000)
                .update(id);
        return new OutboxMessage(requireNonNull(id.getKey()).longValue(), lane, json);
    }

    /** For after the commit. False if the messages stay in the outbox, from where the relay will try again. */
    public boolean tryDelivering(List<OutboxMessage> messages) {
        if (messages.isEmpty()) {
            return true;
        }
        relay.markBusy(); // If this delivery fails, the relay repeats it soon.
        try {
            send(messages);
            relay.sql("DELETE FROM outbox WHERE id IN (:ids)")
                    .param("ids", messages.stream().map(OutboxMessage::id).toList())
                    .update();
            return true;
        } catch (RuntimeException e) {
            outages.warn("Row " + messages.getFirst().id() + " stays in the outbox for now", e);
            return false;
        }
    }

    /**
     * The same for all messages of a lane, and true if none is left. The newest go first, so that an old one which keeps
     * failing delays none of them.
     */
    public boolean tryDeliveringLane(long lane) {
        return deliverRows(lane, "ORDER BY id DESC");
    }

    public boolean hasMessages(long lane) {
        return !read(lane, "", 1).isEmpty();
    }

    void deliverDue(long lane) {
        deliverRows(lane, "AND due_at <= NOW(3) ORDER BY due_at");
    }

    /**
     * Batches double while they succeed, and start again from one row after a failure. So a row that cannot be read or
     * is refused ends up alone, and only it is postponed. That ends the round, because the receiver may be down.
     */
    private boolean deliverRows(long lane, String selection) {
        try {
            int size = 1;
            for (var rows = read(lane, selection, size); !rows.isEmpty(); rows = read(lane, selection, size)) {
                if (tryDelivering(rows.stream().filter(this::tryClaiming).toList())) {
                    size = Math.min(2 * size, maxBatchSize);
                } else if (rows.size() > 1) {
                    size = 1;
                } else {
                    postpone(rows.getFirst());
                    return false;
                }
            }
            return true;
        } catch (RuntimeException e) {
            outages.warn("Cannot use the outbox", e);
            return false;
        }
    }

    private boolean tryClaiming(OutboxMessage row) {
        return claim().isZero()
                || relay.sql("UPDATE outbox SET due_at = NOW(3) + INTERVAL ? SECOND WHERE id = ? AND due_at <= NOW(3)")
                                .params(claim().toSeconds(), row.id())
                                .update()
                        == 1;
    }

    private List<OutboxMessage> read(long lane, String selection, int count) {
        return relay.sql("SELECT id, lane, body FROM outbox WHERE kind = ? AND lane = ? " + selection + " LIMIT ?")
                .params(kind, lane, count)
                .query((row, _) -> new OutboxMessage(row.getLong(1), row.getLong(2), row.getString(3)))
                .list();
    }

    /** Back-off: the pause grows slowly from 0.3 s to 10 s, so a short outage is followed by a short wait. */
    private void postpone(OutboxMessage row) {
        relay.sql("""
                        UPDATE outbox SET attempts = attempts + 1,
                            due_at = NOW(3) + INTERVAL LEAST(GREATEST(attempts * 50000, 300000), 10000000) MICROSECOND
                        WHERE id = ?""").param(row.id()).update();
    }
}
