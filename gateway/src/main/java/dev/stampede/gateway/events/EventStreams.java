package dev.stampede.gateway.events;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Ticket;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink;

/** This gateway's open event streams, and whose tickets should be read next. */
@Component
class EventStreams {

    static final int MAX_STREAMS = 10_000;
    static final int MAX_STREAMS_PER_BUYER = 10;

    /** For what nobody announces: a position that moved, the sale's end, or a message that Redis lost. */
    private static final Duration READ_AT_LEAST_EVERY = Duration.ofSeconds(3);

    /** One buyer's tickets in one sale. */
    record Subject(long saleId, long buyerId) {}

    private final Map<Subject, List<FluxSink<List<Ticket>>>> streams = new HashMap<>();
    private final Multiset<Long> streamsByBuyer = HashMultiset.create();
    private final SequencedSet<Subject> changed = new LinkedHashSet<>();
    /** Oldest first. */
    private final SequencedMap<Subject, Instant> readAt = new LinkedHashMap<>();

    /** The streams that have had no event. Their requests can still be answered with an HTTP status. */
    private final Set<FluxSink<List<Ticket>>> unanswered = new HashSet<>();

    private final IdlePause idle = new IdlePause();

    EventStreams() {
        Meters.gauge("ticket.streams", this::openStreams);
    }

    synchronized int openStreams() {
        return streamsByBuyer.size();
    }

    /** Whole states, not changes, so a slow client can skip any but the latest. */
    Flux<List<Ticket>> open(Subject subject) {
        return Flux.<List<Ticket>>create(stream -> add(subject, stream), FluxSink.OverflowStrategy.LATEST)
                .distinctUntilChanged();
    }

    synchronized void markChanged(Subject subject) {
        if (streams.containsKey(subject)) {
            changed.add(subject);
        }
    }

    /** Those that have changed, then those that have gone unread for too long. */
    synchronized List<Subject> takeDue(int count, Instant now) {
        var overdue = readAt.entrySet().stream()
                .takeWhile(read -> read.getValue().plus(READ_AT_LEAST_EVERY).isBefore(now))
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
        if (openStreams() == 0) {
            idle.pauseIfIdle(Duration.ofSeconds(1));
        }
    }

    void send(FluxSink<List<Ticket>> stream, List<Ticket> tickets) {
        synchronized (this) {
            unanswered.remove(stream);
        }
        stream.next(tickets);
    }

    synchronized boolean isUnanswered(FluxSink<List<Ticket>> stream) {
        return unanswered.contains(stream);
    }

    synchronized List<FluxSink<List<Ticket>>> unansweredStreams() {
        return List.copyOf(unanswered);
    }

    synchronized List<FluxSink<List<Ticket>>> streamsOf(Subject subject) {
        return List.copyOf(streams.getOrDefault(subject, List.of()));
    }

    private synchronized void add(Subject subject, FluxSink<List<Ticket>> stream) {
        if (streamsByBuyer.count(subject.buyerId()) >= MAX_STREAMS_PER_BUYER) {
            stream.error(ErrorCode.TOO_MANY_OWN_STREAMS.exception(MAX_STREAMS_PER_BUYER));
        } else if (streamsByBuyer.size() >= MAX_STREAMS) {
            stream.error(ErrorCode.TOO_MANY_STREAMS.exception());
        } else {
            streams.computeIfAbsent(subject, _ -> new ArrayList<>()).add(stream);
            streamsByBuyer.add(subject.buyerId());
            changed.add(subject);
            unanswered.add(stream);
            idle.markBusy();
            stream.onDispose(() -> remove(subject, stream));
        }
    }

    private synchronized void remove(Subject subject, FluxSink<List<Ticket>> stream) {
        unanswered.remove(stream);
        streamsByBuyer.remove(subject.buyerId());
        var others = requireNonNull(streams.get(subject));
        others.remove(stream);
        if (others.isEmpty()) {
            streams.remove(subject);
            changed.remove(subject);
            readAt.remove(subject);
        }
    }
}
