package dev.stampede.gateway.seckill;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.LoopResources;

/** Sends a batch of purchases to seckill. If an instance fails, the batch goes to the next. The idempotency keys make that safe. */
@Component
public class SeckillClient {

    private final HttpClient http;
    private final Services services;
    private final RedisClock redisClock;

    SeckillClient(HttpClient http, Services services, ServiceCredential credential, RedisClock redisClock) {
        // A thread of its own. On the buyers' threads, a batch would wait behind thousands of requests in an overload.
        this.http = http.runOn(LoopResources.create("seckill", 1, true))
                .headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret())
                        .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        this.services = services;
        this.redisClock = redisClock;
    }

    /**
     * Returns the results by the purchases' ids. The parameter {@code until} tells an instance when this gateway will stop
     * waiting for it. An instance that was frozen, and wakes after that, must not sell to a buyer who already has a 503.
     */
    public CompletableFuture<Map<String, PurchaseResult>> decide(List<Purchase> purchases, long deadlineNanos) {
        byte[] body = Json.writeBytes(purchases);
        return services.failover("seckill")
                .callBefore(
                        deadlineNanos,
                        (instance, giveUpAt) ->
                                post(instance.resolve(Purchase.PATH + "?until=" + redisClock.at(giveUpAt)), body))
                .toFuture()
                .thenApply(json -> Json.read(requireNonNull(json), PurchaseResult.Batch.class)
                        .byId());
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
