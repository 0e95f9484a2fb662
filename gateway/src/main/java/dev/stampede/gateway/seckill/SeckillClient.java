package dev.stampede.gateway.seckill;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.purchase.Decisions;
import dev.stampede.common.purchase.SaleBatch;
import dev.stampede.common.purchase.TicketQuery;
import dev.stampede.common.traffic.TrafficReport;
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

/** Sends a request to the next instance if one fails, so each must be safe to repeat. A purchase is, by its key. */
@Component
public class SeckillClient {

    private final HttpClient http;
    private final Services services;
    private final Duration timeout;

    SeckillClient(HttpClient http, Services services, ServiceCredential credential, Timeouts timeouts) {
        this.http = http.headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret())
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        this.services = services;
        this.timeout = timeouts.request();
    }

    public Mono<List<Decisions>> decide(List<SaleBatch> batches) {
        return ask(SaleBatch.PATH, batches).map(json -> Json.readList(json, Decisions.class));
    }

    public Mono<List<TicketQuery.Answer>> tickets(TicketQuery query) {
        return ask(TicketQuery.PATH, query).map(json -> Json.readList(json, TicketQuery.Answer.class));
    }

    /** If an instance dies between storing these and saying so, one second counts twice. */
    public Mono<String> report(List<TrafficReport> reports) {
        return ask(TrafficReport.PATH, reports);
    }

    private Mono<String> ask(String path, Object request) {
        byte[] body = Json.write(request).getBytes(UTF_8);
        List<URI> instances = services.instancesOf("seckill");
        Iterator<URI> next = instances.iterator();
        return Mono.defer(() -> post(next.next().resolve(path), body))
                .retry(instances.size() - 1L)
                .timeout(timeout);
    }

    private Mono<String> post(URI url, byte[] body) {
        return http.post()
                .uri(url)
                .send(Mono.fromSupplier(() -> Unpooled.wrappedBuffer(body)))
                .responseSingle((response, reply) -> response.status().code() == 200
                        ? reply.asString(UTF_8)
                        : Mono.error(new IOException(url + " answered " + response.status())))
                .single();
    }
}
