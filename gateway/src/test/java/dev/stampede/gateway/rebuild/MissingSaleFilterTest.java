package dev.stampede.gateway.rebuild;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class MissingSaleFilterTest {
    private static final Duration TIMEOUT = Duration.ofHours(1);

    private final Sinks.One<ErrorCode> answer = Sinks.one();
    private Duration now = Duration.ZERO;
    private int questions;
    private final MissingSaleFilter filter = new MissingSaleFilter(
            _ -> {
                questions++;
                return answer.asMono();
            },
            TIMEOUT,
            () -> now.toNanos());

    @Test
    void purchasesOfOneMissingSaleShareOneQuestion() {
        var first = purchase(Duration.ZERO);
        var second = purchase(Duration.ZERO);

        answer.tryEmitValue(ErrorCode.ENDED).orThrow();

        assertThat(first).isCompletedWithValue(PurchaseResult.Refused.of(ErrorCode.ENDED));
        assertThat(second).isCompletedWithValue(PurchaseResult.Refused.of(ErrorCode.ENDED));
        assertThat(questions).isOne();
    }

    @Test
    void aPurchaseWhoseBatchUsedUpTheTimeoutDoesNotWaitForTheAnswer() {
        assertThat(purchase(TIMEOUT))
                .succeedsWithin(Duration.ofMinutes(1))
                .isEqualTo(PurchaseResult.Refused.of(ErrorCode.LOADING));
    }

    private CompletableFuture<PurchaseResult> purchase(Duration timeInBatch) {
        return filter.filter(new Purchase("id", 1, 1, "key", 1, false, null, null), _ -> {
                    now = now.plus(timeInBatch);
                    return Mono.just(PurchaseResult.Refused.of(ErrorCode.LOADING));
                })
                .toFuture();
    }
}
