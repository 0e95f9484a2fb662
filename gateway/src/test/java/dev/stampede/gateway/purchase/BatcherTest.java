package dev.stampede.gateway.purchase;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class BatcherTest {

    private final List<List<Integer>> sent = new ArrayList<>();
    private final List<Sinks.Empty<Void>> underWay = new ArrayList<>();
    private final Batcher<Integer> batcher = new Batcher<>(new BatchSettings(4, 2, 3, 5), batch -> {
        sent.add(batch);
        underWay.add(Sinks.empty());
        return underWay.getLast().asMono();
    });

    @Test
    void aLoneItemLeavesAtOnce() {
        batcher.offer(1);
        underWay.getLast().tryEmitEmpty().orThrow();
        batcher.offer(2);
        assertThat(sent).containsExactly(List.of(1), List.of(2));
    }

    @Test
    void aFewItemsWaitForTheBatchUnderWayAndLeaveTogether() {
        IntStream.rangeClosed(1, 3).forEach(batcher::offer);
        assertThat(sent).containsExactly(List.of(1));

        underWay.getLast().tryEmitEmpty().orThrow();
        assertThat(sent).containsExactly(List.of(1), List.of(2, 3));
    }

    @Test
    void batchesAndTheQueueStayInTheirBounds() {
        assertThat(IntStream.rangeClosed(1, 10).filter(batcher::offer)).hasSize(9);
        assertThat(sent).containsExactly(List.of(1), List.of(2, 3, 4));

        for (int i = 0; i < 3; i++) {
            underWay.get(i).tryEmitEmpty().orThrow();
        }
        assertThat(sent).containsExactly(List.of(1), List.of(2, 3, 4), List.of(5, 6, 7, 8), List.of(9));
    }

    @Test
    void manyBatchesThatFinishAtOnceAllLeave() {
        var first = Sinks.<Void>empty();
        var count = new AtomicInteger();
        var quick = new Batcher<Integer>(
                new BatchSettings(1, 1, 1, 100_000), _ -> count.incrementAndGet() == 1 ? first.asMono() : Mono.empty());
        IntStream.range(0, 100_000).forEach(quick::offer);

        first.tryEmitEmpty().orThrow();

        assertThat(count).hasValue(100_000);
    }

    @Test
    void aFailedBatchDoesNotStopTheNext() {
        batcher.offer(1);
        batcher.offer(2);
        underWay.getLast().tryEmitError(new IOException("lost")).orThrow();
        assertThat(sent).containsExactly(List.of(1), List.of(2));
    }
}
