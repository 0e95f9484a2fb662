package dev.stampede.gateway.events;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.stampede.common.calls.IdlePause;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The streams that carry a buyer's tickets, and whose tickets should be read next. */
@Component
class TicketWatchers {

    /** For what nobody announces: a crowd's joins, a position that moved, the sale's end, or a message that Redis lost. */
    private static final Duration READ_AGAIN_AFTER = Duration.ofSeconds(3);

    /** A large crowd is read again less often, so that those who only watch cost a fixed amount. */
    static final int MAX_READ_AGAIN_PER_ROUND = 250;

    /** Few large rounds cost less than many small ones. */
    private static final Duration BETWEEN_READING_AGAIN = Duration.ofMillis(500);

    /** One buyer's tickets in one sale. */
    record Subject(long saleId, long buyerId) {

        static Subject of(EventStream stream) {
            return new Subject(stream.saleId(), requireNonNull(stream.buyerId()));
        }
    }

    private final ListMultimap<Subject, EventStream> streams = ArrayListMultimap.create(16, 1);
    private final SequencedSet<Subject> changed = new LinkedHashSet<>();

    /** Oldest first. */
    private final SequencedMap<Subject, Instant> readAt = new LinkedHashMap<>();

    private final IdlePause idle = new IdlePause();
    private Instant readAgainAt = Instant.EPOCH;

    synchronized void add(EventStream stream) {
        streams.put(Subject.of(stream), stream);
        changed.add(Subject.of(stream));
        idle.markBusy();
    }

    synchronized void remove(EventStream stream) {
        Subject subject = Subject.of(stream);
        streams.remove(subject, stream);
        if (!streams.containsKey(subject)) {
            changed.remove(subject);
            readAt.remove(subject);
        }
    }

    synchronized boolean isEmpty() {
        return streams.isEmpty();
    }

    synchronized void markChanged(Subject subject) {
        if (streams.containsKey(subject)) {
            changed.add(subject);
        }
    }

    /** After a read that failed. It goes before all who are read again, but not before those with news. */
    synchronized void markUnread(Subject subject) {
        if (streams.containsKey(subject)) {
            readAt.putFirst(subject, Instant.EPOCH);
        }
    }

    /** Those that have changed, then some that have gone unread for too long. */
    synchronized List<Subject> takeDue(int count, Instant now) {
        boolean readsAgain = !now.isBefore(readAgainAt);
        if (readsAgain) {
            readAgainAt = now.plus(BETWEEN_READING_AGAIN);
        }
        var overdue = readAt.entrySet().stream()
                .takeWhile(read -> read.getValue().plus(READ_AGAIN_AFTER).isBefore(now))
                .limit(readsAgain ? MAX_READ_AGAIN_PER_ROUND : 0)
                .map(Map.Entry::getKey);
        List<Subject> due =
                Stream.concat(changed.stream(), overdue).distinct().limit(count).toList();
        for (Subject subject : due) {
            changed.remove(subject);
            readAt.putLast(subject, now);
        }
        return due;
    }

    /** Returns at once while a stream is open, and otherwise as soon as one opens. */
    void pauseIfIdle() {
        if (isEmpty()) {
            idle.pauseIfIdle(Duration.ofSeconds(1));
        }
    }

    synchronized List<EventStream> streamsOf(Subject subject) {
        return List.copyOf(streams.get(subject));
    }

    synchronized List<EventStream> unanswered() {
        return streams.values().stream().filter(stream -> !stream.isAnswered()).toList();
    }
}
