package dev.stampede.gateway.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.gateway.events.EventStream.Event;
import dev.stampede.gateway.request.ConnectionBounds;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EventStreamsTest {

    /** Room for 2,800 connections, of which 2,100 may be streams. */
    private final EventStreams streams = new EventStreams(new ConnectionBounds(1L << 30, 3800));

    @Test
    void streamsAreBoundedForEachBuyerForEachAddressAndInAll() {
        var alices = open(EventStreams.MAX_PER_BUYER, _ -> ofBuyer(0));
        assertThatThrownBy(() -> streams.add(ofBuyer(0))).hasMessageContaining("You have 10 streams");

        open(EventStreams.MAX_PER_ADDRESS, _ -> new EventStream(1, null, "campus"));
        assertThatThrownBy(() -> streams.add(new EventStream(1, null, "campus")))
                .hasMessageContaining("1000 streams");

        assertThatThrownBy(() -> streams.add(new EventStream(EventStream.TIMETABLE, null, "home")))
                .hasMessageContaining("Too many streams");

        open(50, _ -> new EventStream(1, null, "café"));
        assertThatThrownBy(() -> streams.add(new EventStream(1, null, "home")))
                .hasMessageContaining("Too many streams");

        open(2100 / 2 - EventStreams.MAX_PER_BUYER, n -> ofBuyer(n + 1));
        assertThatThrownBy(() -> streams.add(ofBuyer(9999))).hasMessageContaining("Too many streams");

        streams.remove(alices.getFirst());
        streams.add(ofBuyer(0));
    }

    @Test
    void anEventIsSentOnlyIfItTellsSomethingNewAndAClientThatReadsNothingLosesItsStream() {
        EventStream stream = ofBuyer(1);
        stream.send(Event.ofSale("a", 0, "1"));
        stream.send(Event.ofSale("a", 0, "the same"), true);
        stream.send(Event.ofSale("a", 1, "only a longer line"), false);
        stream.send(Event.ofSale("a", 1, "2"), true);
        stream.send(Event.STALE);
        stream.send(Event.ofSale("a", 1, "3"));
        IntStream.range(0, 100).forEach(n -> stream.send(Event.ofTickets("" + n)));

        assertThat(stream.answer()
                        .join()
                        .map(bytes -> new String(bytes, UTF_8).strip())
                        .collectList()
                        .block())
                .startsWith("event:sale\ndata:1", "event:sale\ndata:2", "event:stale\ndata:{}", "event:sale\ndata:3")
                .hasSize(16);
    }

    private List<EventStream> open(int count, IntFunction<EventStream> stream) {
        var opened = IntStream.range(0, count).mapToObj(stream).toList();
        opened.forEach(streams::add);
        return opened;
    }

    private static EventStream ofBuyer(long buyerId) {
        return new EventStream(1, buyerId, "buyer:" + buyerId);
    }
}
