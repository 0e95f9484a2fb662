package dev.stampede.cli.shop;

import io.netty.channel.ChannelOption;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import reactor.netty.resources.ConnectionProvider;
import tools.jackson.databind.json.JsonMapper;

/** A pool of connections to the gateway that speaks JSON. */
public final class Http implements AutoCloseable {
    /** At the usual {@code Retry-After} of a second, enough for a killed service to start again. */
    public static final int MAX_ATTEMPTS = 90;

    private static final byte[] NO_BODY = {};

    private final URI url;
    private final ConnectionProvider pool;
    private final HttpClient client;

    public Http(URI url, int connections) {
        this(url, connections, Duration.ofSeconds(30));
    }

    Http(URI url, int connections, Duration timeout) {
        this.url = url;
        this.pool = ConnectionProvider.create("shop", connections);
        this.client = HttpClient.create(pool)
                .baseUrl(url.toString())
                .resolver(DefaultAddressResolverGroup.INSTANCE)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 5000)
                .responseTimeout(timeout)
                // Callers repeat requests themselves, so that every repeat is counted.
                .disableRetry(true);
    }

    public URI url() {
        return url;
    }

    /** Always gives a reply, never an error. */
    public Mono<Reply> send(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        return client.request(method)
                .uri(path)
                .send((request, outbound) -> {
                    byte[] bytes = body == null ? NO_BODY : JsonMapper.shared().writeValueAsBytes(body);
                    headers.forEach(request::header);
                    request.requestHeaders()
                            .remove(HttpHeaderNames.TRANSFER_ENCODING)
                            .setInt(HttpHeaderNames.CONTENT_LENGTH, bytes.length);
                    if (body == null) {
                        return Mono.empty();
                    }
                    request.header(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON);
                    return outbound.sendByteArray(Mono.just(bytes));
                })
                .responseSingle((response, content) ->
                        content.asByteArray().defaultIfEmpty(NO_BODY).map(bytes -> Reply.of(response, bytes)))
                .onErrorResume(error -> Mono.just(Reply.of(error)));
    }

    @Override
    public void close() {
        pool.dispose();
    }
}
