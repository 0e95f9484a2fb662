package dev.stampede.common.calls;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stampede.testkit.StubService;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import reactor.core.publisher.Mono;

/** The first call to a service tries its instances in the order in which they are configured. */
class FailoverTest {

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final Duration AMPLE = Duration.ofMinutes(1);

    @AutoClose
    private final StubService first = new StubService();

    @AutoClose
    private final StubService second = new StubService();

    private final URI dead = StubService.deadAddress();
    private final List<URI> tried = new CopyOnWriteArrayList<>();

    @BeforeEach
    void nameTheInstances() {
        first.answer(200, "first");
        second.answer(200, "second");
    }

    @Test
    void healthyInstancesTakeTurns() {
        Mono<String> call = over(first.address(), second.address()).call(this::get, _ -> true);

        assertThat(call.repeat(3).collectList().block()).containsExactly("first", "second", "first", "second");
    }

    @Test
    void aDeadInstanceIsPassedOverAndThenTriedLast() {
        Mono<String> call = over(dead, second.address()).call(this::get, ConnectException.class::isInstance);

        assertThat(call.repeat(2).collectList().block()).containsExactly("second", "second", "second");
        assertThat(tried).containsOnlyOnce(dead);
    }

    @Test
    void anInstanceThatFailedIsStillTriedWhenNoOtherAnswers() {
        Failover failover = over(first.address(), dead);
        Mono<String> outage = failover.call(_ -> Mono.error(new ConnectException()), _ -> true);
        assertThatThrownBy(outage::block).hasCauseInstanceOf(ConnectException.class);

        assertThat(failover.call(this::get, _ -> true).block()).isEqualTo("first");
    }

    @Test
    void whenAllAreDeadEachIsTriedOnceAndTheCallFails() {
        URI alsoDead = second.address();
        second.close();

        assertThatThrownBy(over(dead, alsoDead).call(this::get, _ -> true)::block)
                .hasCauseInstanceOf(ConnectException.class);
        assertThat(tried).containsExactly(dead, alsoDead);
    }

    @Test
    void aRequestIsNotSentAgainUnlessItsCallerSaysThatIsSafe() {
        first.freeze();
        Mono<String> call = over(first.address(), second.address())
                .call(instance -> get(instance, Duration.ofMillis(500)), ConnectException.class::isInstance);

        assertThatThrownBy(call::block).hasCauseInstanceOf(HttpTimeoutException.class);
        assertThat(tried).containsExactly(first.address());
    }

    @Test
    void aFrozenInstanceLeavesTheNextHalfOfTheTime() {
        first.freeze();

        String answer = over(first.address(), second.address())
                .callBefore(in(Duration.ofSeconds(6)), (instance, _) -> get(instance))
                .block();

        assertThat(answer).isEqualTo("second");
        assertThat(tried).containsExactly(first.address(), second.address());
    }

    @Test
    void aSlowInstanceThatAnswersInTimeIsTheOnlyOneAsked() {
        first.freeze();
        var answer = over(first.address(), second.address())
                .callBefore(in(AMPLE), (instance, _) -> get(instance))
                .toFuture();
        await().atMost(AMPLE).until(() -> !first.requests().isEmpty());

        first.resume();

        assertThat(answer.join()).isEqualTo("first");
        assertThat(tried).containsExactly(first.address());
    }

    @Test
    void theDeadlineEndsACallThatNoInstanceAnswers() {
        first.freeze();
        second.freeze();
        Mono<String> call = over(first.address(), second.address())
                .callBefore(in(Duration.ofMillis(500)), (instance, _) -> get(instance));

        assertThatThrownBy(call::block).hasCauseInstanceOf(TimeoutException.class);
        assertThat(tried).containsExactly(first.address(), second.address());
    }

    @Test
    void eachInstanceIsToldWhenItsCallerGivesUp() {
        var giveUpTimes = new CopyOnWriteArrayList<Long>();
        long before = System.nanoTime();
        long deadline = in(AMPLE);

        over(dead, second.address())
                .callBefore(deadline, (instance, giveUpAt) -> {
                    giveUpTimes.add(giveUpAt);
                    return get(instance);
                })
                .block();

        long after = System.nanoTime();
        assertThat(giveUpTimes).hasSize(2).endsWith(deadline);
        assertThat(giveUpTimes.getFirst()).isBetween(before + (deadline - before) / 2, after + (deadline - after) / 2);
    }

    private Mono<String> get(URI instance) {
        return get(instance, AMPLE);
    }

    private Mono<String> get(URI instance, Duration timeout) {
        tried.add(instance);
        var request = HttpRequest.newBuilder(instance).timeout(timeout).build();
        return Mono.fromFuture(HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()))
                .map(HttpResponse::body);
    }

    private static long in(Duration time) {
        return System.nanoTime() + time.toNanos();
    }

    private static Failover over(URI... instances) {
        String addresses = Stream.of(instances).map(URI::toString).collect(joining(","));
        var environment = new StandardEnvironment();
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "test", Map.of("stampede.services.stub", addresses, "stampede.demo", "true")));
        return new Services(environment).failover("stub");
    }
}
