package dev.stampede.gateway.limit;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Json;
import dev.stampede.common.api.Problem;
import dev.stampede.common.watch.Meters;
import dev.stampede.gateway.request.Callers;
import io.netty.buffer.Unpooled;
import io.netty.util.Attribute;
import io.netty.util.AttributeKey;
import java.time.Duration;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.Connection;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/**
 * Limits bad tokens, on every route. Only the costly check of the signature can tell a bad token from a good one, so
 * refusing an address would lock out the buyers who share it. The limit therefore slows down connections.
 *
 * <p>When an address has sent too many bad tokens, the next one gets a 429, and that connection has no token checked
 * until its Retry-After has passed. Other connections, and tokens that are known to be good, never wait.
 */
@Component
class BadTokenLimiter implements NettyServerCustomizer {

    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final AttributeKey<Long> PAUSED_UNTIL_NANOS = AttributeKey.valueOf("pausedUntilNanos");
    private static final Problem TOO_MANY =
            Problem.of(429, "The access token was refused, like too many others from this address. Get a new token.");
    private static final byte[] TOO_MANY_JSON = Json.writeBytes(TOO_MANY);

    /** Not in Redis, because a call to Redis costs more than the check that it would save. */
    private final LocalBuckets buckets = new LocalBuckets();

    private final Callers callers;
    private final Limit limit;

    BadTokenLimiter(Callers callers, Limits limits) {
        this.callers = callers;
        this.limit = limits.api();
    }

    @Override
    public HttpServer apply(HttpServer server) {
        return server.mapHandle(this::limit);
    }

    /** Reactor Netty's connection is also the request and the response. {@code route} does nothing until it is subscribed to. */
    private Mono<Void> limit(Mono<Void> route, Connection connection) {
        String header = ((HttpServerRequest) connection).requestHeaders().get(HttpHeaders.AUTHORIZATION);
        if (!callers.needsCheck(header)) {
            return route;
        }
        Long pausedUntil = pauseOf(connection).get();
        long waitNanos = pausedUntil == null ? 0 : pausedUntil - System.nanoTime();
        return waitNanos > 0
                ? Mono.delay(Duration.ofNanos(waitNanos)).flatMap(_ -> check(header, route, connection))
                : check(header, route, connection);
    }

    private Mono<Void> check(String header, Mono<Void> route, Connection connection) {
        if (callers.find(header).isPresent()) {
            return route;
        }
        String address =
                requireNonNull(((HttpServerRequest) connection).remoteAddress()).getHostString();
        if (buckets.take(limit, address) == 0) {
            return route; // It answers with a 401 that names the cause, unless it needs no token.
        }
        pauseOf(connection).set(System.nanoTime() + PAUSE.toNanos());
        Meters.refusal(TOO_MANY.code());
        return ((HttpServerResponse) connection)
                .status(TOO_MANY.status())
                .header(HttpHeaders.RETRY_AFTER, Long.toString(PAUSE.toSeconds()))
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE)
                .sendObject(Unpooled.wrappedBuffer(TOO_MANY_JSON))
                .then();
    }

    private static Attribute<Long> pauseOf(Connection connection) {
        return connection.channel().attr(PAUSED_UNTIL_NANOS);
    }
}
