package dev.stampede.gateway.activity;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.catalog.ActiveAccounts;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;

/** Sends a report of active accounts to the catalog, and throws unless it is confirmed. A repeat is harmless. */
@Component
class CatalogClient implements Consumer<ActiveAccounts> {

    private final HttpClient http;
    private final Services services;
    private final Duration timeout;

    CatalogClient(HttpClient http, Services services, ServiceCredential credential, Timeouts timeouts) {
        this.http = http.headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret())
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        this.services = services;
        this.timeout = timeouts.request();
    }

    @Override
    public void accept(ActiveAccounts report) {
        services.failover("catalog")
                .callBefore(System.nanoTime() + timeout.toNanos(), (instance, _) -> post(instance, report))
                .block();
    }

    private Mono<Void> post(URI instance, ActiveAccounts report) {
        URI url = instance.resolve(ActiveAccounts.PATH);
        return http.post()
                .uri(url)
                .send(ByteBufFlux.fromString(Mono.just(Json.write(report))))
                .responseSingle((response, body) -> response.status().code() == 204
                        ? body.then()
                        : Mono.error(new IOException(url + " answered " + response.status())));
    }
}
