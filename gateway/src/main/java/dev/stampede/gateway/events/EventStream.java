package dev.stampede.gateway.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ProblemException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;

/**
 * One open stream of server-sent events. Each event is a whole state, and is sent only if it differs from the last of
 * its topic. So a client that reconnects, to any gateway, misses nothing.
 */
final class EventStream {

    /**
     * An event, encoded once for all who get it.
     *
     * @param topic what it is about; it is compared with the last event of the same topic
     * @param state what it says, without the time and the length of the line
     * @param lineLength 0 for a topic that has none
     */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes it.
    record Event(String topic, String state, long lineLength, byte[] bytes) {

        /** The sale cannot be read just now. Its next reading differs from this, and so is sent. */
        static final Event STALE = new Event("sale", "stale", 0, encode("stale", "{}"));

        static Event ofSale(String state, long lineLength, String json) {
            return new Event("sale", state, lineLength, encode("sale", json));
        }

        static Event ofTickets(String json) {
            return new Event("tickets", json, 0, encode("tickets", json));
        }

        static Event ofTimetable(String version) {
            return new Event("timetable", version, 0, encode("timetable", Json.write(Map.of("version", version))));
        }

        private static byte[] encode(String name, String json) {
            return ("event:" + name + "\ndata:" + json + "\n\n").getBytes(UTF_8);
        }
    }

    static final long TIMETABLE = 0;

    private static final byte[] HEARTBEAT = ":\n\n".getBytes(UTF_8);

    /** Beyond what the socket holds. A client that falls further behind loses its stream. */
    private static final int MAX_UNSENT = 16;

    private final Sinks.Many<byte[]> unsent =
            Sinks.many().unicast().onBackpressureBuffer(new ArrayBlockingQueue<>(MAX_UNSENT));
    private final CompletableFuture<Flux<byte[]>> answer = new CompletableFuture<>();
    private final Map<String, Event> lastByTopic = new HashMap<>(4);
    private final long saleId;
    private final @Nullable Long buyerId;
    private final String caller;

    /**
     * @param saleId {@link #TIMETABLE} for the timetable's stream
     * @param buyerId null for a visitor who is not signed in
     * @param caller the buyer or the address that its limits count by
     */
    EventStream(long saleId, @Nullable Long buyerId, String caller) {
        this.saleId = saleId;
        this.buyerId = buyerId;
        this.caller = caller;
    }

    long saleId() {
        return saleId;
    }

    @Nullable
    Long buyerId() {
        return buyerId;
    }

    String caller() {
        return caller;
    }

    /** The events, once there is a first. Until then, a failure can still be an HTTP status. */
    CompletableFuture<Flux<byte[]>> answer() {
        return answer;
    }

    boolean isAnswered() {
        return answer.isDone();
    }

    void send(Event event) {
        send(event, false);
    }

    /** {@code lineLengthIsNews} says whether to send it if only the length of the line has changed. */
    synchronized void send(Event event, boolean lineLengthIsNews) {
        Event last = lastByTopic.get(event.topic());
        if (last == null
                || !last.state().equals(event.state())
                || (lineLengthIsNews && last.lineLength() != event.lineLength())) {
            lastByTopic.put(event.topic(), event);
            write(event.bytes());
            answer.complete(unsent.asFlux());
        }
    }

    synchronized void sendHeartbeat() {
        if (isAnswered()) {
            write(HEARTBEAT);
        }
    }

    /** Refuses the request. If it has been answered, the stream just ends. */
    synchronized void end(ProblemException refusal) {
        answer.completeExceptionally(refusal);
        unsent.tryEmitComplete();
    }

    private void write(byte[] bytes) {
        if (unsent.tryEmitNext(bytes).isFailure()) {
            unsent.tryEmitComplete();
        }
    }
}
