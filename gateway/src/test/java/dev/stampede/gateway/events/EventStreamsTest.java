package dev.stampede.gateway.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.gateway.events.EventStreams.Subject;
import java.time.Instant;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;

class EventStreamsTest {

    private static final Subject ALICE = new Subject(1, 1);
    private static final Subject BOB = new Subject(1, 2);

    private final EventStreams eventStreams = new EventStreams();
    private final Instant now = Instant.now();

    @Test
    void aChangeIsReadAtOnceAndEverybodyAfterAWhile() {
        eventStreams.open(ALICE).subscribe();
        Disposable bobs = eventStreams.open(BOB).subscribe();
        assertThat(eventStreams.takeDue(10, now)).containsExactly(ALICE, BOB);

        eventStreams.markChanged(new Subject(2, 1));
        assertThat(eventStreams.takeDue(10, now)).isEmpty();
        eventStreams.markChanged(BOB);
        assertThat(eventStreams.takeDue(10, now.plusSeconds(4))).containsExactly(BOB, ALICE);

        bobs.dispose();
        assertThat(eventStreams.takeDue(10, now.plusSeconds(8))).containsExactly(ALICE);
    }

    @Test
    void streamsAreBoundedForEachBuyerAndInAll() {
        var alices = Stream.generate(() -> eventStreams.open(ALICE).subscribe())
                .limit(EventStreams.MAX_STREAMS_PER_BUYER)
                .toList();
        assertThatThrownBy(eventStreams.open(ALICE)::blockFirst).hasMessageContaining("You have 10 streams");

        LongStream.range(alices.size(), EventStreams.MAX_STREAMS)
                .forEach(buyer -> eventStreams.open(new Subject(1, buyer)).subscribe());
        assertThatThrownBy(eventStreams.open(BOB)::blockFirst).hasMessageContaining("Too many streams");

        alices.getFirst().dispose();
        eventStreams.open(BOB).subscribe();
        assertThat(eventStreams.streamsOf(BOB)).hasSize(1);
    }
}
