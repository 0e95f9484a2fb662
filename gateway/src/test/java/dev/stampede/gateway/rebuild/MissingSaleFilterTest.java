package dev.stampede.gateway.rebuild;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class MissingSaleFilterTest {
    private static final Duration TIMEOUT = Duration.ofHours(1);

    private final Sinks.One<Refusal> answer = Sinks.one();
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

        answer.tryEmitValue(Refusal.ENDED).orThrow();

        assertThat(first).isCompletedWithValue(Refusal.ENDED.result());
        assertThat(second).isCompletedWithValue(Refusal.ENDED.result());
        assertThat(questions).isOne();
    }

    @Test
    void aPurchaseWhoseBatchUsedUpTheTimeoutDoesNotWaitForTheAnswer() {
        assertThat(purchase(TIMEOUT)).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(Refusal.LOADING.result());
    }

    private CompletableFuture<PurchaseResult> purchase(Duration timeInBatch) {
        return filter.filter(new Purchase("id", 1, 1, "key", 1, false, null, null), _ -> {
                    now = now.plus(timeInBatch);
                    return Mono.just(Refusal.LOADING.result());
                })
                .toFuture();
    }
}
