package dev.stampede.gateway.purchase;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.purchase.Decisions;
import dev.stampede.common.purchase.SaleBatch;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** Sends batches to seckill. Every attempt has an idempotency key, so a failed batch can go to the next instance. */
@Component
class SeckillClient {

    private final HttpClient http;
    private final Services services;
    private final Duration timeout;

    SeckillClient(HttpClient http, Services services, ServiceCredential credential, Timeouts timeouts) {
        this.http = http.headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret())
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        this.services = services;
        this.timeout = timeouts.request();
    }

    Mono<List<Decisions>> decide(List<SaleBatch> batches) {
        byte[] body = Json.write(batches).getBytes(UTF_8);
        List<URI> instances = services.instancesOf("seckill");
        Iterator<URI> next = instances.iterator();
        return Mono.defer(() -> post(next.next(), body))
                .retry(instances.size() - 1L)
                .timeout(timeout);
    }

    private Mono<List<Decisions>> post(URI instance, byte[] body) {
        return http.post()
                .uri(instance.resolve(SaleBatch.PATH))
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)))
                .responseSingle((response, reply) -> response.status().code() == 200
                        ? reply.asString(UTF_8)
                        : Mono.error(new IOException(instance + " answered " + response.status())))
                .single()
                .map(json -> Json.readList(json, Decisions.class));
    }
}
