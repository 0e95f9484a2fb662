package dev.stampede.gateway.seckill;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.common.purchase.TicketQuery;
import dev.stampede.common.soldout.Lease;
import dev.stampede.common.traffic.TrafficReport;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.LoopResources;

/** Sends a request to the next instance if one fails, so each must be safe to repeat. A purchase is, by its key. */
@Component
public class SeckillClient {

    private final HttpClient http;
    private final Services services;
    private final RedisClock redisClock;
    private final Duration timeout;

    SeckillClient(
            HttpClient http,
            Services services,
            ServiceCredential credential,
            RedisClock redisClock,
            Timeouts timeouts) {
        // A thread of its own. On the buyers' threads, a batch would wait behind thousands of requests in an overload.
        this.http = http.runOn(LoopResources.create("seckill", 1, true))
                .headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret())
                        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        this.services = services;
        this.redisClock = redisClock;
        this.timeout = timeouts.request();
    }

    /**
     * Tells each instance when we will give up on it. One that was frozen, and wakes later, must not sell to a buyer who
     * has since been told otherwise.
     */
    public Mono<Map<String, PurchaseResult>> decide(List<Purchase> purchases, long deadlineNanos) {
        return ask(giveUpAt -> Purchase.PATH + "?until=" + redisClock.at(giveUpAt), purchases, deadlineNanos)
                .map(json -> Json.read(json, PurchaseResult.Batch.class).byId());
    }

    /** Empty if Redis grants none. */
    public Mono<Lease> lease(Lease.Request request) {
        return ask(_ -> Lease.PATH, request, System.nanoTime() + timeout.toNanos())
                .flatMapIterable(json -> List.of(Json.read(json, Lease[].class)))
                .next();
    }

    public Mono<Refusal> whyMissing(long saleId) {
        return ask(_ -> Refusal.MISSING_SALE_PATH, saleId, System.nanoTime() + timeout.toNanos())
                .map(json -> Json.read(json, Refusal.class));
    }

    public Mono<List<TicketQuery.Answer>> tickets(TicketQuery query) {
        return ask(_ -> TicketQuery.PATH, query, System.nanoTime() + timeout.toNanos())
                .map(json -> List.of(Json.read(json, TicketQuery.Answer[].class)));
    }

    /** If an instance dies between storing these and saying so, one second counts twice. */
    public Mono<byte[]> report(List<TrafficReport> reports) {
        return ask(_ -> TrafficReport.PATH, reports, System.nanoTime() + timeout.toNanos());
    }

    private Mono<byte[]> ask(LongFunction<String> path, Object request, long deadlineNanos) {
        byte[] body = Json.writeBytes(request);
        return services.failover("seckill")
                .callBefore(deadlineNanos, (instance, giveUpAt) -> post(instance.resolve(path.apply(giveUpAt)), body));
    }

    private Mono<byte[]> post(URI url, byte[] body) {
        return http.post()
                .uri(url)
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)))
                .responseSingle((response, reply) -> response.status().code() == 200
                        ? reply.asByteArray()
                        : Mono.error(new IOException(url + " answered " + response.status())))
                .single();
    }
}
