package dev.stampede.gateway.purchase;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PurchaseBatcherTest {
    private static final Duration NEVER = Duration.ofHours(1);

    private final List<List<Long>> sent = new ArrayList<>();
    private final List<CompletableFuture<Void>> inFlight = new ArrayList<>();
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
    void afterARefusalTheQueueIsKeptShorterForASecond() {
        batcher = batcher(new BatchSettings(1, 1, 1, 100, Duration.ofMillis(100)), NEVER);
        submit(1);
        submit(2);
        now = Duration.ofMillis(50);
        submit(3);
        now = Duration.ofMillis(101);
        submit(4);
        inFlight.get(0).completeExceptionally(new IllegalStateException());

        submit(5); // The first in the queue has waited 51 ms.

        assertThat(results).containsOnlyKeys(1, 4, 5);
        inFlight.get(1).completeExceptionally(new IllegalStateException());
        now = Duration.ofMillis(1101);
        submit(6);
        now = Duration.ofMillis(1151);
        submit(7);
        assertThat(results).doesNotContainKeys(6, 7);
    }

    @Test
    void aSlowQueueRefusesNobodyWhileTheAnswersAreSoldOut() {
        batcher = batcher(new BatchSettings(3, 1, 1, 100, Duration.ofNanos(-1)), NEVER);
        submit(1);
        finish(0);

        IntStream.rangeClosed(2, 20).forEach(this::submit);

        assertThat(results).containsOnlyKeys(1);

        inFlight.get(1).completeExceptionally(new IllegalStateException("seckill is away"));
        submit(21);
        assertThat(results).containsEntry(21, PurchaseResult.Refused.of(ErrorCode.OVERLOADED));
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
        var first = new CompletableFuture<Map<String, PurchaseResult>>();
        batcher = new PurchaseBatcher(
                new BatchSettings(1, 1, 1, 100_000, NEVER),
                NEVER,
                System::nanoTime,
                (batch, _) -> batch.getFirst().buyerId() == 0 ? first : completedFuture(Map.of()));
        IntStream.range(0, 100_000).forEach(this::submit);

        first.complete(Map.of());

        assertThat(results).hasSize(100_000);
    }

    @Test
    void aFailedBatchHasAnUnknownOutcomeAndDoesNotStopTheNext() {
        submit(1);
        submit(2);
        inFlight.getLast().completeExceptionally(new IOException("lost"));
        assertThat(results).isEqualTo(Map.of(1, PurchaseResult.Refused.of(ErrorCode.OUTCOME_UNKNOWN)));
        assertThat(sent).containsExactly(List.of(1L), List.of(2L));
    }

    @Test
    void aSenderThatThrowsDoesNotStopTheNextBatch() {
        batcher = new PurchaseBatcher(new BatchSettings(1, 1, 1, 5, NEVER), NEVER, System::nanoTime, (_, _) -> {
            throw new IllegalStateException("broken");
        });

        submit(1);
        submit(2);

        assertThat(results.values()).hasSize(2).containsOnly(PurchaseResult.Refused.of(ErrorCode.OUTCOME_UNKNOWN));
    }

    @Test
    void everyPurchaseOfManyThreadsGetsItsOwnResult() {
        batcher = new PurchaseBatcher(
                new BatchSettings(16, 2, 4, 100_000, NEVER),
                NEVER,
                System::nanoTime,
                (batch, _) -> CompletableFuture.supplyAsync(
                        () -> batch.stream().collect(toMap(Purchase::id, PurchaseBatcherTest::accepted)),
                        Thread::startVirtualThread));
        List<Purchase> purchases = IntStream.range(0, 20_000)
                .mapToObj(buyer -> new Purchase("id" + buyer, 1, buyer, "key", 1, false, null, null))
                .toList();

        var answers = purchases.parallelStream().map(batcher::submit).toList();

        assertThat(answers.stream().map(CompletableFuture::join).toList())
                .isEqualTo(purchases.stream().map(PurchaseBatcherTest::accepted).toList());
    }

    private static PurchaseResult accepted(Purchase purchase) {
        return new PurchaseResult.Accepted(Ticket.reserved(purchase, null), 0);
    }

    private PurchaseBatcher batcher(BatchSettings settings, Duration timeout) {
        return new PurchaseBatcher(settings, timeout, () -> now.toNanos(), (batch, _) -> {
            sent.add(batch.stream().map(Purchase::buyerId).toList());
            inFlight.add(new CompletableFuture<>());
            Map<String, PurchaseResult> soldOut =
                    batch.stream().collect(toMap(Purchase::id, _ -> PurchaseResult.Refused.of(ErrorCode.SOLD_OUT)));
            return inFlight.getLast().thenApply(_ -> soldOut);
        });
    }

    private void submit(int buyer) {
        var _ = batcher.submit(new Purchase("id" + buyer, 1, buyer, "key", 1, false, null, null))
                .thenAccept(result -> results.put(buyer, result));
    }

    private void finish(int batch) {
        inFlight.get(batch).complete(null);
    }
}
