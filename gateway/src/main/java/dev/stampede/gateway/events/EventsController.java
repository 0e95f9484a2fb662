package dev.stampede.gateway.events;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.limit.Limits;
import dev.stampede.gateway.limit.RateLimiter;
import dev.stampede.gateway.request.Callers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.codec.ServerSentEvent;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Each event is the whole state, and a stream opens with one. So a client that reconnects, to any gateway, misses nothing. */
@RestController
class EventsController {

    /** Then the client connects again, and its token is checked again. */
    private static final Duration LIFE = Duration.ofMinutes(5);
    /** Keeps proxies from closing a quiet stream, and finds clients that have gone. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(15);

    private final Callers callers;
    private final RateLimiter limiter;
    private final Limits limits;
    private final EventStreams eventStreams;
    private final Timeouts timeouts;

    EventsController(
            Callers callers, RateLimiter limiter, Limits limits, EventStreams eventStreams, Timeouts timeouts) {
        this.callers = callers;
        this.limiter = limiter;
        this.limits = limits;
        this.eventStreams = eventStreams;
        this.timeouts = timeouts;
    }

    @GetMapping(path = "/api/sales/{id}/tickets/events", produces = MediaType.TEXT_EVENT_STREAM_VALUE)
    Flux<ServerSentEvent<String>> streamTickets(
            @PathVariable String id,
            @RequestHeader(name = HttpHeaders.AUTHORIZATION, required = false) @Nullable String authorization,
            ServerHttpResponse response) {
        // Or nginx would keep the events until its buffer is full.
        response.getHeaders().set("X-Accel-Buffering", "no");
        long buyerId = callers.require(authorization).accountId();
        var subject = new EventStreams.Subject(Ids.number("sale", id), buyerId);
        return limiter.take(limits.api(), List.of("buyer:" + buyerId))
                .flatMapMany(waits ->
                        waits.getFirst().isZero() ? events(subject) : Flux.error(ErrorCode.RATE_LIMITED.exception()));
    }

    private Flux<ServerSentEvent<String>> events(EventStreams.Subject subject) {
        var heartbeats = Flux.interval(HEARTBEAT)
                .onBackpressureDrop()
                .map(_ -> ServerSentEvent.<String>builder().comment("").build());
        return eventStreams
                .open(subject)
                // Until the first event, a failure can still be an HTTP status. The reader ends the stream at once if
                // seckill fails, so this only bounds the wait behind a crowd of other new streams.
                .timeout(
                        Mono.delay(timeouts.request().multipliedBy(4)),
                        _ -> Mono.never(),
                        Mono.error(() -> Services.notAnswering("seckill").asException()))
                .map(tickets -> ServerSentEvent.builder(Json.write(Map.of("items", tickets)))
                        .event("tickets")
                        .build())
                .transform(changes -> Flux.merge(1, changes, heartbeats))
                .take(LIFE);
    }
}
