package dev.stampede.gateway.limit;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.ClientAddresses;
import dev.stampede.gateway.request.Replies;
import io.netty.util.Attribute;
import io.netty.util.AttributeKey;
import java.time.Duration;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.http.HttpHeaders;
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

    /** A pause is for one address on one connection, because a proxy uses one connection for many visitors. */
    private record Paused(String address, long untilNanos) {}

    private static final Duration PAUSE = Duration.ofSeconds(1);
    private static final AttributeKey<Paused> PAUSED = AttributeKey.valueOf("paused");

    /** Not in Redis, because a call to Redis costs more than the check that it would save. */
    private final LocalBuckets buckets = new LocalBuckets();

    private final Callers callers;
    private final Limit limit;
    private final ClientAddresses addresses;

    BadTokenLimiter(Callers callers, Limits limits, ClientAddresses addresses) {
        this.callers = callers;
        this.limit = limits.api();
        this.addresses = addresses;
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
        Paused paused = pauseOf(connection).get();
        long waitNanos = (paused != null && paused.address().equals(addressOf(connection)))
                ? paused.untilNanos() - System.nanoTime()
                : 0;
        return waitNanos > 0
                ? Mono.delay(Duration.ofNanos(waitNanos)).flatMap(_ -> check(header, route, connection))
                : check(header, route, connection);
    }

    private Mono<Void> check(String header, Mono<Void> route, Connection connection) {
        if (callers.find(header).isPresent()) {
            return route;
        }
        String address = addressOf(connection);
        if (buckets.take(limit, address) == 0) {
            return route; // The route answers with a 401 that names the cause, unless it needs no token.
        }
        pauseOf(connection).set(new Paused(address, System.nanoTime() + PAUSE.toNanos()));
        return Replies.refuse(
                (HttpServerResponse) connection,
                ErrorCode.TOO_MANY_BAD_TOKENS.problem().asException((int) PAUSE.toSeconds()));
    }

    private String addressOf(Connection connection) {
        return addresses.limitKeyOf((HttpServerRequest) connection);
    }

    private static Attribute<Paused> pauseOf(Connection connection) {
        return connection.channel().attr(PAUSED);
    }
}
