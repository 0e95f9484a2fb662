package dev.stampede.gateway.watch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.gateway.watch.Watchers.Subject;
import java.time.Instant;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;

class WatchersTest {

    private static final Subject ALICE = new Subject(1, 1);
    private static final Subject BOB = new Subject(1, 2);

    private final Watchers watchers = new Watchers();
    private final Instant now = Instant.now();

    @Test
    void aChangeIsReadAtOnceAndEverybodyAfterAWhile() {
        watchers.watch(ALICE).subscribe();
        Disposable bobs = watchers.watch(BOB).subscribe();
        assertThat(watchers.takeDue(10, now)).containsExactly(ALICE, BOB);

        watchers.markChanged(new Subject(2, 1));
        assertThat(watchers.takeDue(10, now)).isEmpty();
        watchers.markChanged(BOB);
        assertThat(watchers.takeDue(10, now.plusSeconds(4))).containsExactly(BOB, ALICE);

        bobs.dispose();
        assertThat(watchers.takeDue(10, now.plusSeconds(8))).containsExactly(ALICE);
    }

    @Test
    void streamsAreBoundedForEachBuyerAndInAll() {
        var alices = Stream.generate(() -> watchers.watch(ALICE).subscribe())
                .limit(Watchers.MAX_STREAMS_PER_BUYER)
                .toList();
        assertThatThrownBy(watchers.watch(ALICE)::blockFirst).hasMessageContaining("You have 10 streams");

        LongStream.range(alices.size(), Watchers.MAX_STREAMS)
                .forEach(buyer -> watchers.watch(new Subject(1, buyer)).subscribe());
        assertThatThrownBy(watchers.watch(BOB)::blockFirst).hasMessageContaining("Too many streams");

        alices.getFirst().dispose();
        watchers.watch(BOB).subscribe();
        assertThat(watchers.streamsOf(BOB)).hasSize(1);
    }
}
