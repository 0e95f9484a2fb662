package dev.stampede.gateway.purchase;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class PurchaseBatcherTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final List<List<Long>> sent = new ArrayList<>();
    private final List<Sinks.Empty<Void>> inFlight = new ArrayList<>();
    private final Map<Integer, PurchaseResult> results = new HashMap<>();
    private Duration now = Duration.ZERO;
    private PurchaseBatcher batcher = batcher(new BatchSettings(4, 2, 3, 5, NEVER), NEVER);

    @Test
    void aLonePurchaseLeavesAtOnce() {
        submit(1);
        finish(0);
        submit(2);
        assertThat(sent).containsExactly(List.of(1L), List.of(2L));
        assertThat(results).isEqualTo(Map.of(1, PurchaseResult.Refused.of(ErrorCode.SOLD_OUT)));
    }

    @Test
    void aFewPurchasesWaitForTheBatchInFlightAndLeaveTogether() {
        IntStream.rangeClosed(1, 3).forEach(this::submit);
        assertThat(sent).containsExactly(List.of(1L));

        finish(0);
        assertThat(sent).containsExactly(List.of(1L), List.of(2L, 3L));
    }

    @Test
    void batchesAndTheQueueStayInTheirBounds() {
        IntStream.rangeClosed(1, 10).forEach(this::submit);
        assertThat(results).isEqualTo(Map.of(10, PurchaseResult.Refused.of(ErrorCode.OVERLOADED)));

        IntStream.range(0, 3).forEach(this::finish);
        assertThat(sent).containsExactly(List.of(1L), List.of(2L, 3L, 4L), List.of(5L, 6L, 7L, 8L), List.of(9L));
    }

    @Test
    void aSlowQueueRefusesNewcomersOnlyOnceAWholeBatchWaits() {
        batcher = batcher(new BatchSettings(3, 1, 1, 100, Duration.ofNanos(-1)), NEVER);

        IntStream.rangeClosed(1, 5).forEach(this::submit);

        assertThat(results).isEqualTo(Map.of(5, PurchaseResult.Refused.of(ErrorCode.OVERLOADED)));
    }

    @Test
    void aPurchaseThatHasWaitedTooLongIsNeverSent() {
        batcher = batcher(new BatchSettings(4, 2, 3, 5, NEVER), Duration.ofMillis(2500));
        submit(1);
        submit(2);

        now = Duration.ofSeconds(2);
        finish(0);

        assertThat(sent).containsExactly(List.of(1L));
        assertThat(results).containsEntry(2, PurchaseResult.Refused.of(ErrorCode.OVERLOADED));
    }

    @Test
    void aPurchaseThatWaitedBehindAFailoverIsStillSent() {
        batcher = batcher(new BatchSettings(4, 2, 3, 5, NEVER), Duration.ofMillis(2500));
        submit(1);
        submit(2);

        // The first instance used up its half of the timeout, and the second answered in 100 ms.
        now = Duration.ofMillis(1350);
        finish(0);

        assertThat(sent).containsExactly(List.of(1L), List.of(2L));
    }

    @Test
    void manyBatchesThatFinishAtOnceAllLeave() {
        var first = Sinks.<Map<String, PurchaseResult>>one();
        batcher = new PurchaseBatcher(
                new BatchSettings(1, 1, 1, 100_000, NEVER),
                NEVER,
                System::nanoTime,
                (batch, _) -> batch.getFirst().buyerId() == 0 ? first.asMono() : Mono.just(Map.of()));
        IntStream.range(0, 100_000).forEach(this::submit);

        first.tryEmitValue(Map.of()).orThrow();

        assertThat(results).hasSize(100_000);
    }

    @Test
    void aFailedBatchHasAnUnknownOutcomeAndDoesNotStopTheNext() {
        submit(1);
        submit(2);
        inFlight.getLast().tryEmitError(new IOException("lost")).orThrow();
        assertThat(results).isEqualTo(Map.of(1, PurchaseResult.Refused.of(ErrorCode.OUTCOME_UNKNOWN)));
        assertThat(sent).containsExactly(List.of(1L), List.of(2L));
    }

    private PurchaseBatcher batcher(BatchSettings settings, Duration timeout) {
        return new PurchaseBatcher(settings, timeout, () -> now.toNanos(), (batch, _) -> {
            sent.add(batch.stream().map(Purchase::buyerId).toList());
            inFlight.add(Sinks.empty());
            Map<String, PurchaseResult> soldOut =
                    batch.stream().collect(toMap(Purchase::id, _ -> PurchaseResult.Refused.of(ErrorCode.SOLD_OUT)));
            return inFlight.getLast().asMono().thenReturn(soldOut);
        });
    }

    private void submit(int buyer) {
        batcher.submit(new Purchase("id" + buyer, 1, buyer, "key", 1, false, null, null))
                .subscribe(result -> results.put(buyer, result));
    }

    private void finish(int batch) {
        inFlight.get(batch).tryEmitEmpty().orThrow();
    }
}
