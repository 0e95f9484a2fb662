package dev.stampede.gateway.reads;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.RequestId;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;

/** Sends shared reads to their services, through one {@link ReadQueue} for each. */
@Component
public class SharedReads {

    /** A service's reply, of any status. Many callers hold it, so nobody may change it. */
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares it.
    public record Reply(int status, HttpHeaders headers, byte[] body) {}

    /** They describe the connection to the service, or one request. */
    private static final List<String> OWN_HEADERS =
            List.of("Connection", "Keep-Alive", "Transfer-Encoding", "Content-Length", RequestId.HEADER);

    private final OutageLog outages = new OutageLog(SharedReads.class);
    private final Map<String, ReadQueue<Reply>> queues = new ConcurrentHashMap<>();
    private final HttpClient http;
    private final Services services;
    private final Timeouts timeouts;

    SharedReads(HttpClient http, Services services, Timeouts timeouts) {
        this.http = http;
        this.services = services;
        this.timeouts = timeouts;
    }

    /** Fails with a 503 problem if the service does not answer. */
    public CompletableFuture<Reply> read(Read read) {
        return queues.computeIfAbsent(
                        read.service().orElseThrow(), service -> new ReadQueue<>(next -> send(service, next)))
                .submit(read);
    }

    private CompletableFuture<Reply> send(String service, Read read) {
        long deadline = System.nanoTime() + timeouts.request().toNanos();
        return services.failover(service)
                .callBefore(deadline, (instance, _) -> get(instance, read))
                .onErrorMap(failure -> {
                    outages.warn("No answer from " + service, failure);
                    return Services.notAnswering(service).asException();
                })
                .toFuture()
                .thenApply(reply -> requireNonNull(reply));
    }

    private Mono<Reply> get(URI instance, Read read) {
        return http.headers(headers -> headers.set(HttpHeaderNames.ACCEPT_ENCODING, read.gzip() ? "gzip" : "identity"))
                .get()
                .uri(instance.resolve(read.uri()))
                .responseSingle((response, body) -> {
                    HttpHeaders headers = response.responseHeaders().copy();
                    OWN_HEADERS.forEach(headers::remove);
                    return body.asByteArray()
                            .defaultIfEmpty(new byte[0])
                            .map(bytes -> new Reply(response.status().code(), headers, bytes));
                });
    }
}
