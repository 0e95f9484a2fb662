package dev.stampede.gateway.warmup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Services;
import dev.stampede.contracts.traffic.TrafficApi;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.contracts.warmup.WarmUpSalesApi;
import dev.stampede.contracts.warmup.WarmUpTokensApi;
import dev.stampede.gateway.request.Callers;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import tools.jackson.databind.JsonNode;

/** Sends this gateway the purchases of a {@link WarmUp}, over HTTP as buyers would. */
@Component
class WarmUpRunner {
    /** What a shopper asks around a purchase. Each service's first request is slow too. */
    private static final List<String> PAGES = List.of("/", "/api/sales", "/api/products", "/api/cart", "/api/orders");

    /** A number of purchases and not a time, because a slow machine needs as many purchases as a fast one to compile its code. */
    private static final int PURCHASES = 60_000;

    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private final HttpClient http;
    private final WarmUpTokensApi auth;
    private final WarmUpSalesApi seckill;
    private final TrafficApi traffic;
    private final Services services;
    private final Callers callers;
    private final ServerProperties server;

    WarmUpRunner(HttpClient http, Services services, ServiceClients clients, Callers callers, ServerProperties server) {
        this.http = http;
        this.auth = clients.create(WarmUpTokensApi.class, TIMEOUT);
        this.seckill = clients.create(WarmUpSalesApi.class, TIMEOUT);
        this.traffic = clients.create(TrafficApi.class, TIMEOUT);
        this.services = services;
        this.callers = callers;
        this.server = server;
    }

    /**
     * Sends one crowd after another, until there have been enough purchases, the time is up, {@code wanted} turns false, or another gateway has buyers.
     * Returns how many purchases they sent. Fails if auth, seckill or order is away.
     */
    long run(Duration timeLimit, BooleanSupplier wanted) {
        // Both must be up. A service that is still starting would take the processor, and would not be warmed up.
        get("order", "/actuator/health/liveness");
        get("seckill", "/actuator/health/liveness");
        List<String> tokens = auth.tokens();

        // The time counts from the first purchase, because a cold shop can take seconds for the requests before it.
        Supplier<Long> end = Suppliers.memoize(() -> System.nanoTime() + timeLimit.toNanos());
        BooleanSupplier goOn = () -> end.get() - System.nanoTime() > 0 && wanted.getAsBoolean();
        long purchases = 0;
        do {
            // Seckill knows of a sale's buyers before the load balancer sends any of them to a new gateway.
            if (traffic.isBusy()) {
                break;
            }
            // Pages and purchases run the same Netty code. If the JIT compiler saw only purchases,
            // it would throw its compiled code away at the first real page.
            visitPages(tokens.getFirst());
            new WarmUpWinners(http.remoteAddress(this::ownAddress), tokens).send(wanted);
            WarmUp sales = seckill.open();
            int sent = new WarmUpCrowd(ownAddress(), callers, tokens, sales).send(goOn);
            if (sent == 0) {
                break;
            }
            purchases += sent;
        } while (purchases < PURCHASES && goOn.getAsBoolean());
        return purchases;
    }

    /** When the next sale starts, if one is coming. */
    Optional<Instant> nextStart() {
        return Json.read(get("seckill", "/api/sales"), JsonNode.class)
                .path("slots")
                .valueStream()
                .map(slot -> Instant.parse(slot.path("startsAt").asString()))
                .filter(Instant.now()::isBefore)
                .findFirst();
    }

    private void visitPages(String token) {
        HttpClient shopper = http.remoteAddress(this::ownAddress)
                .headers(headers -> headers.set(HttpHeaderNames.AUTHORIZATION, "Bearer " + token));
        Flux.fromIterable(PAGES)
                .flatMap(
                        page -> shopper.get().uri(page).responseContent().then().onErrorComplete())
                .blockLast(TIMEOUT);
    }

    private String get(String service, String path) {
        return requireNonNull(http.get()
                .uri(services.instancesOf(service).getFirst().resolve(path))
                .responseSingle((response, body) -> response.status().code() == 200
                        ? body.asString(UTF_8)
                        : Mono.error(new IOException(service + " answered " + response.status())))
                .block(TIMEOUT));
    }

    private InetSocketAddress ownAddress() {
        InetAddress bound = requireNonNull(server.getAddress());
        return new InetSocketAddress(
                bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound, requireNonNull(server.getPort()));
    }
}
