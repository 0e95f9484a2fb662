package dev.stampede.gateway.events;

import dev.stampede.common.api.Ids;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.gateway.limit.Limits;
import dev.stampede.gateway.limit.RateLimiter;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.ClientAddresses;
import dev.stampede.gateway.request.Replies;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * {@code GET /api/sales/{id}/events} is a stream of the sale and, with a token, of the caller's tickets in it.
 * {@code …/tickets/events} has only the tickets, and {@code /api/sales/events} says when the timetable has changed.
 * Reactor Netty serves them directly, because a request in Spring keeps
 * much more memory for as long as it is open.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 2)
class EventsRoute implements NettyRouteProvider {

    private static final Pattern PATH =
            Pattern.compile("/api/sales(?:/(?<sale>[^/?]*)(?<onlyTickets>/tickets)?)?/events(?:\\?.*)?");

    private final Callers callers;
    private final ClientAddresses addresses;
    private final RateLimiter limiter;
    private final Limits limits;
    private final EventStreams streams;
    private final TicketWatchers ticketWatchers;
    private final SaleReader saleReader;
    private final TimetableReader timetableReader;
    private final Duration firstEventTimeout;

    EventsRoute(
            Callers callers,
            ClientAddresses addresses,
            RateLimiter limiter,
            Limits limits,
            EventStreams streams,
            TicketWatchers ticketWatchers,
            SaleReader saleReader,
            TimetableReader timetableReader,
            Timeouts timeouts) {
        this.callers = callers;
        this.addresses = addresses;
        this.limiter = limiter;
        this.limits = limits;
        this.streams = streams;
        this.ticketWatchers = ticketWatchers;
        this.saleReader = saleReader;
        this.timetableReader = timetableReader;
        // Longer than one request may take, because a new stream can wait behind a crowd of others.
        this.firstEventTimeout = timeouts.request().multipliedBy(4);
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(
                request -> request.method().equals(HttpMethod.GET)
                        && PATH.matcher(request.uri()).matches(),
                this::handle);
    }

    private Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Replies.addRequestId(request, response);
        return Mono.defer(() -> open(request, response))
                .onErrorResume(ProblemException.class, refusal -> Replies.refuse(response, refusal));
    }

    private Mono<Void> open(HttpServerRequest request, HttpServerResponse response) {
        MatchResult path = PATH.matcher(request.uri()).results().findFirst().orElseThrow();
        boolean withSale = path.group("onlyTickets") == null;
        String authorization = request.requestHeaders().get(HttpHeaderNames.AUTHORIZATION);
        String sale = path.group("sale");
        // The timetable is the same for everybody, so its stream needs no token and ignores one.
        Long buyerId = sale == null || (withSale && authorization == null)
                ? null
                : Long.valueOf(callers.require(authorization).accountId());
        String caller = buyerId == null ? "address:" + addresses.limitKeyOf(request) : "buyer:" + buyerId;
        var stream = new EventStream(sale == null ? EventStream.TIMETABLE : Ids.number("sale", sale), buyerId, caller);

        return limiter.take(limits.api(), List.of(caller)).flatMap(waits -> {
            if (!waits.getFirst().isZero()) {
                throw ErrorCode.RATE_LIMITED.exception();
            }
            streams.add(stream);
            if (sale == null) {
                timetableReader.add(stream);
            } else {
                watchSale(stream, withSale);
            }
            return send(stream, response).doFinally(_ -> remove(stream));
        });
    }

    private Mono<Void> send(EventStream stream, HttpServerResponse response) {
        return Mono.fromFuture(stream.answer())
                .timeout(
                        firstEventTimeout,
                        Mono.error(() -> Services.notAnswering("seckill").asException()))
                .flatMap(events -> response.sse()
                        // Or nginx would keep the events until its buffer is full.
                        .header("X-Accel-Buffering", "no")
                        .header(HttpHeaderNames.CACHE_CONTROL, "no-store")
                        .sendByteArray(events.take(randomLife()))
                        .then());
    }

    /** Then the client connects again, and its token is checked again. A crowd that came together does not return together. */
    private static Duration randomLife() {
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(240_000, 300_000));
    }

    private void watchSale(EventStream stream, boolean withSale) {
        if (stream.buyerId() != null) {
            ticketWatchers.add(stream);
        }
        if (withSale) {
            saleReader.add(stream);
        }
    }

    private void remove(EventStream stream) {
        streams.remove(stream);
        if (stream.buyerId() != null) {
            ticketWatchers.remove(stream);
        }
        saleReader.remove(stream);
        timetableReader.remove(stream);
    }
}
