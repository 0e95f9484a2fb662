package dev.stampede.gateway.purchase;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Sinks;

class BatcherTest {

    private final List<List<Integer>> sent = new ArrayList<>();
    private final List<Sinks.Empty<Void>> underWay = new ArrayList<>();
    private final Batcher<Integer> batcher = new Batcher<>(new BatchSettings(3, 1, 5), batch -> {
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
    void itemsThatWaitTogetherLeaveTogetherUpToTheBatchSize() {
        IntStream.rangeClosed(1, 5).forEach(batcher::offer);
        underWay.getLast().tryEmitEmpty().orThrow();
        underWay.getLast().tryEmitEmpty().orThrow();
        assertThat(sent).containsExactly(List.of(1), List.of(2, 3, 4), List.of(5));
    }

    @Test
    void aFullQueueRefuses() {
        assertThat(IntStream.rangeClosed(1, 7).mapToObj(batcher::offer))
                .containsExactly(true, true, true, true, true, true, false);
    }

    @Test
    void aFailedBatchDoesNotStopTheNext() {
        batcher.offer(1);
        batcher.offer(2);
        underWay.getLast().tryEmitError(new IOException("lost")).orThrow();
        assertThat(sent).containsExactly(List.of(1), List.of(2));
    }
}
