package dev.stampede.gateway.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.gateway.events.TicketWatchers.Subject;
import java.time.Instant;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TicketWatchersTest {

    private static final Subject ALICE = new Subject(1, 1);
    private static final Subject BOB = new Subject(1, 2);

    private final TicketWatchers watchers = new TicketWatchers();
    private final Instant now = Instant.now();

    @Test
    void aChangeIsReadAtOnceAndEverybodyAfterAWhile() {
        watch(ALICE);
        EventStream bobs = watch(BOB);
        assertThat(watchers.takeDue(10, now)).containsExactly(ALICE, BOB);

        watchers.markChanged(new Subject(2, 1));
        assertThat(watchers.takeDue(10, now)).isEmpty();

        watchers.markChanged(BOB);
        assertThat(watchers.takeDue(10, now.plusSeconds(4))).containsExactly(BOB, ALICE);

        watchers.remove(bobs);
        assertThat(watchers.takeDue(10, now.plusSeconds(8))).containsExactly(ALICE);
    }

    @Test
    void aCrowdWithNoNewsIsReadAgainAFewAtATime() {
        LongStream.range(0, 500).forEach(buyer -> watch(new Subject(1, buyer)));
        assertThat(watchers.takeDue(500, now)).hasSize(500);

        assertThat(watchers.takeDue(500, now.plusSeconds(4))).hasSize(TicketWatchers.MAX_READ_AGAIN_PER_ROUND);

        watchers.markUnread(BOB);
        assertThat(watchers.takeDue(1, now.plusSeconds(4))).isEmpty();
        assertThat(watchers.takeDue(1, now.plusSeconds(5))).containsExactly(BOB);
    }

    private EventStream watch(Subject subject) {
        var stream = new EventStream(subject.saleId(), subject.buyerId(), "");
        watchers.add(stream);
        return stream;
    }
}
