package dev.stampede.gateway.events;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.request.ConnectionBounds;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** This gateway's open event streams, within their bounds. */
@Component
class EventStreams {

    static final int MAX_PER_BUYER = 10;

    /** For visitors who are not signed in. A whole campus may share one address. */
    static final int MAX_PER_ADDRESS = 1000;

    /** A refused page polls at this pace, and then asks for a stream again. */
    private static final int RETRY_AFTER_SECONDS = 15;

    private final Set<EventStream> all = new HashSet<>();
    private final Multiset<String> callers = HashMultiset.create();
    private final ConnectionBounds connections;
    private int signedOut;

    EventStreams(ConnectionBounds connections) {
        this.connections = connections;
        Meters.gauge("ticket.streams", this::count);
    }

    /** Ends the request as a 429 or a 503 if there is no room. */
    synchronized void add(EventStream stream) {
        int maxOwn = stream.buyerId() == null ? MAX_PER_ADDRESS : MAX_PER_BUYER;
        if (callers.count(stream.caller()) >= maxOwn) {
            throw ErrorCode.TOO_MANY_OWN_STREAMS.problem(maxOwn).asException(RETRY_AFTER_SECONDS);
        }
        // Those who are not signed in cannot buy, so they get half of the streams at most.
        boolean isOverShare = stream.buyerId() == null && signedOut >= connections.maxStreams() / 2;
        // The timetable's watchers give way early, so that a crowd finds room on the sale's page.
        int max = stream.saleId() == EventStream.TIMETABLE ? connections.maxStreams() / 4 : connections.maxStreams();
        if (isOverShare || all.size() >= max) {
            throw ErrorCode.TOO_MANY_STREAMS.problem().asException(RETRY_AFTER_SECONDS);
        }
        all.add(stream);
        callers.add(stream.caller());
        signedOut += stream.buyerId() == null ? 1 : 0;
    }

    synchronized void remove(EventStream stream) {
        if (all.remove(stream)) {
            callers.remove(stream.caller());
            signedOut -= stream.buyerId() == null ? 1 : 0;
        }
    }

    /** Keeps proxies from closing a quiet stream, and finds clients that have gone. */
    @Scheduled(fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void sendHeartbeats() {
        list().forEach(EventStream::sendHeartbeat);
    }

    private synchronized List<EventStream> list() {
        return List.copyOf(all);
    }

    private synchronized int count() {
        return all.size();
    }
}
