package dev.stampede.gateway.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Ids;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/**
 * Sends what a winner's page sends. The orders do not exist, so the order service answers 404 before it could call the
 * payment provider or a webhook, and so does a demo's sandbox. Most of a request's code is Spring's, MyBatis's and the
 * driver's, and that does run.
 */
record WarmUpWinners(HttpClient gateway, List<String> tokens) {
    private static final int WINNERS = 12;
    private static final int AT_ONCE = 4;
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final String ADDRESS = """
            {"name": "Warm-up", "phone": "000 0000 0000", "country": "-", "region": "", "city": "-", "street": "-"}""";

    /** It stops early when {@code wanted} turns false. */
    void send(BooleanSupplier wanted) {
        Flux.fromIterable(tokens)
                .take(WINNERS)
                .takeWhile(_ -> wanted.getAsBoolean())
                .flatMap(this::sendAsOneWinner, AT_ONCE)
                .blockLast(TIMEOUT);
    }

    private Flux<Void> sendAsOneWinner(String token) {
        HttpClient winner = gateway.headers(headers -> headers.set(HttpHeaderNames.AUTHORIZATION, "Bearer " + token)
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        String order = "/api/orders/" + Ids.newTimeId();
        return Flux.concat(
                send(winner, HttpMethod.GET, order, ""),
                send(winner, HttpMethod.GET, "/api/auth/demo", ""),
                send(winner, HttpMethod.GET, "/api/orders/last-address", ""),
                send(winner, HttpMethod.PUT, order + "/address", ADDRESS),
                send(winner, HttpMethod.POST, order + "/payment", "{}"),
                send(winner, HttpMethod.POST, "/sandbox/pay", "{\"codeUrl\": \"warm-up\"}"));
    }

    private static Mono<Void> send(HttpClient winner, HttpMethod method, String path, String body) {
        return winner.request(method)
                .uri(path)
                .send(Mono.just(Unpooled.copiedBuffer(body, UTF_8)))
                .responseContent()
                .then();
    }
}
