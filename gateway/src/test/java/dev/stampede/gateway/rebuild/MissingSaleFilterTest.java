package dev.stampede.gateway.rebuild;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MissingSaleFilterTest {
    private static final Duration TIMEOUT = Duration.ofHours(1);
    private static final Duration SOON = Duration.ofMinutes(1);
    private static final PurchaseResult ENDED = PurchaseResult.Refused.of(ErrorCode.ENDED);
    private static final PurchaseResult LOADING = PurchaseResult.Refused.of(ErrorCode.LOADING);

    private final CompletableFuture<ErrorCode> answer = new CompletableFuture<>();
    private final AtomicInteger questions = new AtomicInteger();
    private Duration now = Duration.ZERO;
    private final MissingSaleFilter filter = new MissingSaleFilter(
            _ -> {
                questions.incrementAndGet();
                return answer.join();
            },
            TIMEOUT,
            () -> now.toNanos());

    @Test
    void purchasesOfOneMissingSaleShareOneQuestion() {
        var first = purchase(1, Duration.ZERO);
        var second = purchase(1, Duration.ZERO);

        answer.complete(ErrorCode.ENDED);

        assertThat(first).succeedsWithin(SOON).isEqualTo(ENDED);
        assertThat(second).succeedsWithin(SOON).isEqualTo(ENDED);
        assertThat(questions).hasValue(1);
    }

    @Test
    void anAnswerIsNotKeptForALaterPurchase() {
        answer.complete(ErrorCode.ENDED);

        assertThat(purchase(1, Duration.ZERO)).succeedsWithin(SOON);
        assertThat(purchase(1, Duration.ZERO)).succeedsWithin(SOON);

        assertThat(questions).hasValue(2);
    }

    @Test
    void aPurchaseWhoseBatchUsedUpTheTimeoutDoesNotWaitForTheAnswerButTheOthersDo() {
        var inTime = purchase(1, Duration.ZERO);

        assertThat(purchase(1, TIMEOUT)).succeedsWithin(SOON).isEqualTo(LOADING);

        answer.complete(ErrorCode.ENDED);
        assertThat(inTime).succeedsWithin(SOON).isEqualTo(ENDED);
    }

    @Test
    void withoutSeckillTheBuyerIsToldToTryAgain() {
        answer.completeExceptionally(new IOException("refused"));

        assertThat(purchase(1, Duration.ZERO)).succeedsWithin(SOON).isEqualTo(LOADING);
    }

    @Test
    void theOpenQuestionsAreBounded() {
        for (int saleId = 1; saleId <= MissingSaleFilter.MAX_OPEN_QUESTIONS; saleId++) {
            assertThat(purchase(saleId, Duration.ZERO)).isNotDone();
        }

        assertThat(purchase(1_000_000, Duration.ZERO)).isCompletedWithValue(LOADING);

        var sharing = purchase(1, Duration.ZERO);
        answer.complete(ErrorCode.ENDED);
        assertThat(sharing).succeedsWithin(SOON).isEqualTo(ENDED);
    }

    private CompletableFuture<PurchaseResult> purchase(long saleId, Duration timeInBatch) {
        return filter.filter(new Purchase("id", saleId, 1, "key", 1, false, null, null), _ -> {
            now = now.plus(timeInBatch);
            return completedFuture(LOADING);
        });
    }
}
