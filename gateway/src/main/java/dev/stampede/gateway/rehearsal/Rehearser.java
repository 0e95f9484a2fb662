package dev.stampede.gateway.rehearsal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.purchase.Rehearsal;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import tools.jackson.databind.JsonNode;

/** Sends this gateway the purchases of a {@link Rehearsal}, over HTTP as buyers would. */
@Component
class Rehearser {
    private static final int CONNECTIONS = 64;

    /** What a shopper asks around a purchase. Each service's first request is slow too. */
    private static final List<String> PAGES = List.of("/api/sales", "/api/products", "/api/cart", "/api/orders");

    private static final int PURCHASES_PER_PAGE = 500;

    private final HttpClient internal;
    private final Services services;
    private final ServerProperties server;

    Rehearser(HttpClient http, Services services, ServiceCredential credential, ServerProperties server) {
        this.internal = http.headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret()));
        this.services = services;
        this.server = server;
    }

    /** For as long as {@code wanted} holds. Returns how many requests it sent. Fails if auth or seckill is away. */
    long rehearse(Duration length, BooleanSupplier wanted) {
        var sales = Json.read(open("seckill"), Rehearsal.class);
        var tokens = Json.readList(open("auth"), String.class);
        var connections = ConnectionProvider.create("rehearsal", CONNECTIONS);
        try {
            HttpClient self = HttpClient.create(connections)
                    .remoteAddress(this::ownAddress)
                    .responseTimeout(Duration.ofSeconds(5));
            long end = System.nanoTime() + length.toNanos();
            return requireNonNull(Flux.range(0, Integer.MAX_VALUE)
                    .takeWhile(_ -> System.nanoTime() - end < 0 && wanted.getAsBoolean())
                    .flatMap(n -> request(n, self, sales, tokens), CONNECTIONS)
                    .count()
                    .block());
        } finally {
            connections.dispose();
        }
    }

    /** When the next sale starts, if one is coming. */
    Optional<Instant> nextStart() {
        String timetable = internal.get()
                .uri(services.instancesOf("seckill").getFirst().resolve("/api/sales"))
                .responseContent()
                .aggregate()
                .asString(UTF_8)
                .block(Duration.ofSeconds(5));
        return Json.read(requireNonNull(timetable), JsonNode.class)
                .path("slots")
                .valueStream()
                .map(slot -> Instant.parse(slot.path("startsAt").asString()))
                .filter(Instant.now()::isBefore)
                .findFirst();
    }

    private static Mono<Integer> request(int n, HttpClient self, Rehearsal sales, List<String> tokens) {
        // Another space makes a token look new, and most of a real crowd's are.
        String bearer = "Bearer " + " ".repeat(n / 2 / tokens.size() % 10) + tokens.get(n / 2 % tokens.size());
        var buyer = self.headers(headers -> headers.set(HttpHeaderNames.AUTHORIZATION, bearer));
        var request = n % PURCHASES_PER_PAGE == 0
                ? buyer.get().uri(PAGES.get(n / PURCHASES_PER_PAGE % PAGES.size()))
                : buyer.post().uri("/api/sales/" + (n % 2 == 0 ? sales.ample() : sales.scarce()) + "/purchases");
        return request.responseSingle((_, body) -> body.then().thenReturn(n)).onErrorComplete();
    }

    private String open(String service) {
        return requireNonNull(internal.post()
                .uri(services.instancesOf(service).getFirst().resolve(Rehearsal.PATH))
                .responseSingle((response, body) -> response.status().code() == 200
                        ? body.asString(UTF_8)
                        : Mono.error(new IOException(service + " answered " + response.status())))
                .block(Duration.ofSeconds(20)));
    }

    private InetSocketAddress ownAddress() {
        InetAddress bound = requireNonNull(server.getAddress());
        return new InetSocketAddress(
                bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, requireNonNull(server.getPort()));
    }
}
