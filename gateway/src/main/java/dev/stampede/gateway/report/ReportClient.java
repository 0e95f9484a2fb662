package dev.stampede.gateway.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.ByteBufFlux;
import reactor.netty.http.client.HttpClient;

/** Posts a report to an internal route of a service, and throws unless it is confirmed. A repeat must be harmless. */
@Component
public class ReportClient {
    private final HttpClient http;
    private final Services services;
    private final Duration timeout;

    ReportClient(HttpClient http, Services services, ServiceCredential credential, Timeouts timeouts) {
        this.http = http.headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret())
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON));
        this.services = services;
        this.timeout = timeouts.request();
    }

    /** Only a 204 confirms a report. It blocks, so do not call it on an event loop. */
    public void send(String service, String path, Object report) {
        var _ = call(service, path, report, HttpResponseStatus.NO_CONTENT::equals);
    }

    /** The same, for a route that may answer with a body. */
    public Optional<String> ask(String service, String path, Object question) {
        return call(service, path, question, status -> status.codeClass() == HttpStatusClass.SUCCESS);
    }

    private Optional<String> call(String service, String path, Object body, Predicate<HttpResponseStatus> confirms) {
        return services.failover(service)
                .callBefore(
                        System.nanoTime() + timeout.toNanos(),
                        (instance, _) -> post(instance.resolve(path), body, confirms))
                .blockOptional();
    }

    private Mono<String> post(URI url, Object report, Predicate<HttpResponseStatus> confirms) {
        return http.post()
                .uri(url)
                .send(ByteBufFlux.fromString(Mono.just(Json.write(report))))
                .responseSingle((response, body) -> confirms.test(response.status())
                        ? body.asString(UTF_8)
                        : Mono.error(new IOException(url + " answered " + response.status())));
    }
}
