package dev.stampede.gateway.activity;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.catalog.ActiveAccounts;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import java.net.URI;
import java.time.Duration;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;

/** Sends a report to one catalog instance, and throws unless it is confirmed. The next try takes the next instance. */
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
        URI instance = services.instancesOf("catalog").getFirst();
        Integer status = http.post()
                .uri(instance.resolve(ActiveAccounts.PATH))
                .send(ByteBufFlux.fromString(Mono.just(Json.write(report))))
                .responseSingle((response, body) ->
                        body.then(Mono.just(response.status().code())))
                .block(timeout);
        if (status == null || status != 204) {
            throw new IllegalStateException(instance + " answered " + status + " to a report of active accounts");
        }
    }
}
