package dev.stampede.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.contracts.error.ProblemException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class RequestQueueTest {

    /** With two in flight, and a tenth of this as a request's usual time, twenty may wait. */
    private static final Duration MAX_WAIT = Duration.ofSeconds(100);

    private static final Duration TROUBLE = Duration.ofDays(1);

    private final AtomicLong nanoTime = new AtomicLong();
    private final RequestQueue queue = queue(2, MAX_WAIT);
    private final List<Integer> sent = new ArrayList<>();
    private final List<Sinks.One<String>> replies = new ArrayList<>();

    @Test
    void requestsAreSentInOrderAndOneWhoseCallerLeftIsNeverSent() {
        var callers = IntStream.range(0, 5).mapToObj(this::ask).toList();
        assertThat(sent).containsExactly(0, 1);

        callers.get(2).cancel(true);
        replies.get(0).tryEmitValue("done");
        replies.get(1).tryEmitError(new IllegalStateException());

        assertThat(sent).containsExactly(0, 1, 3, 4);
        assertThat(callers.getFirst()).isCompletedWithValue("done");
    }

    @Test
    void thoseWhoWouldWaitTooLongAreRefusedAtOnceAndToldToComeBackAtDifferentTimes() {
        var callers = IntStream.range(0, 200).mapToObj(this::ask).toList();

        assertThat(callers.subList(0, 22)).noneMatch(CompletableFuture::isDone);
        var waits = callers.subList(22, 200).stream()
                .map(refused ->
                        ((ProblemException) refused.exceptionNow()).getHeaders().getFirst("Retry-After"))
                .map(Integer::valueOf)
                .distinct();
        assertThat(waits).hasSizeGreaterThan(10).allMatch(seconds -> seconds >= 1 && seconds <= 30);
    }

    @Test
    void aServiceThatHasBeenSlowGetsAShorterQueue() {
        IntStream.range(0, 22).forEach(number -> {
            var _ = ask(number);
        });
        for (int i = 0; i < 22; i++) {
            nanoTime.addAndGet(MAX_WAIT.toNanos());
            replies.get(i).tryEmitValue("done");
        }

        var callers = IntStream.range(0, 22).mapToObj(this::ask).toList();

        assertThat(queue.length()).isBetween(1, 3);
        assertThat(callers.getLast()).isCompletedExceptionally();
        nanoTime.addAndGet(MAX_WAIT.toNanos() * 11);
        IntStream.range(0, 22).forEach(number -> {
            var _ = ask(number);
        });
        assertThat(queue.length()).as("much later").isEqualTo(20);
    }

    @Test
    void theRefusedReturnInTheirOrderFasterThanTheyCanBeServed() {
        var twentyASecond = queue(2, Duration.ofSeconds(1));

        var waits =
                Stream.generate(twentyASecond::nextRetryAfterSeconds).limit(200).toList();

        assertThat(waits).isSorted().startsWith(1).endsWith(4);
    }

    @Test
    void aRequestWhoseTurnDoesNotComeIsRefusedUnsent() {
        var impatient = queue(1, Duration.ofMillis(10));
        impatient.send(Mono.never()).subscribe();

        assertThatThrownBy(impatient.send(Mono.fromSupplier(() -> sent.add(1)))::block)
                .hasMessageContaining("Too many people");
        assertThat(sent).isEmpty();
    }

    @Test
    void whenTheServiceAnswersNothingInTimeAllWhoWaitAreRefusedUnsent() {
        var callers = IntStream.range(0, 10).mapToObj(this::ask).toList();

        nanoTime.addAndGet(TROUBLE.toNanos() + 1);
        replies.getFirst().tryEmitValue("late");

        assertThat(callers.getFirst()).isCompletedWithValue("late");
        assertThat(callers.subList(2, 10)).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(sent).containsExactly(0, 1);
        assertThat(queue.length()).isZero();
        var _ = ask(10);
        assertThat(sent).containsExactly(0, 1, 10);
    }

    @Test
    void oneSlowRequestAmongQuickOnesRefusesNobody() {
        var callers = IntStream.range(0, 10).mapToObj(this::ask).toList();
        nanoTime.addAndGet(TROUBLE.toNanos());
        replies.get(1).tryEmitValue("in time");

        nanoTime.incrementAndGet();
        replies.getFirst().tryEmitValue("late");

        assertThat(callers).noneMatch(CompletableFuture::isCompletedExceptionally);
    }

    private RequestQueue queue(int maxInFlight, Duration maxWait) {
        var bounds = new QueueSettings.Bounds(maxInFlight, maxWait, maxWait.dividedBy(10));
        return new RequestQueue(bounds, () -> 1, TROUBLE, nanoTime::get);
    }

    private CompletableFuture<String> ask(int number) {
        return queue.send(Mono.defer(() -> {
                    sent.add(number);
                    replies.add(Sinks.one());
                    return replies.getLast().asMono();
                }))
                .toFuture();
    }
}
