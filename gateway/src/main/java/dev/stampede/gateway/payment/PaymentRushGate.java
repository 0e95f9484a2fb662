package dev.stampede.gateway.payment;

import com.google.common.base.Splitter;
import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.gateway.limit.Limit;
import dev.stampede.gateway.limit.Limits;
import dev.stampede.gateway.limit.LocalBuckets;
import dev.stampede.gateway.proxy.RequestQueue;
import dev.stampede.gateway.proxy.RequestQueues;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.Replies;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * Refuses the requests for a payment code that the route's queue has no room for, before Spring sees them. Spring takes
 * about a millisecond to refuse one, on the threads that also serve purchases, and 2,000 winners ask in the same moment.
 * As a {@link WebFilter} this class counts the requests that it has let in; as a route of Reactor Netty it refuses.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class PaymentRushGate implements WebFilter, NettyRouteProvider {
    private static final Pattern PATH = Pattern.compile("/api/orders/\\w+/payment");
    private static final Problem TOO_OFTEN = ErrorCode.TOO_MANY_CODE_REQUESTS.problem();

    /** Requests at once. It is far below the queue's usual length, so that one buyer cannot fill the queue. */
    private static final int MAX_PER_BUYER = 20;

    /** Those who have a request past this gate. A buyer counts once, so that no one buyer can close it. */
    private final Multiset<Long> buyersInside = ConcurrentHashMultiset.create();

    private final LocalBuckets buckets = new LocalBuckets();
    private final Limit limit;
    private final Callers callers;
    private final RequestQueue queue;
    private final CodeRefusals refusals;

    PaymentRushGate(Limits limits, Callers callers, RequestQueues queues, CodeRefusals refusals) {
        this.limit = limits.api();
        this.callers = callers;
        this.queue = queues.paymentQueue();
        this.refusals = refusals;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        OptionalLong buyer = PATH.matcher(request.getPath().value()).matches()
                ? callers.find(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION))
                : OptionalLong.empty();
        if (buyer.isEmpty()) {
            return chain.filter(exchange);
        }
        int earlier = buyersInside.add(buyer.getAsLong(), 1);
        Mono<Void> answer = earlier < MAX_PER_BUYER ? chain.filter(exchange) : Mono.error(TOO_OFTEN.asException());
        return answer.doFinally(_ -> buyersInside.remove(buyer.getAsLong()));
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(
                this::hasNoRoom,
                (request, response) -> Mono.defer(() -> {
                    Replies.addRequestId(request, response);
                    return Replies.refuse(response, refuse(request));
                }));
    }

    private boolean hasNoRoom(HttpServerRequest request) {
        return request.method().equals(HttpMethod.POST)
                && PATH.matcher(request.uri()).matches()
                && buyersInside.elementSet().size() >= queue.capacity();
    }

    private ProblemException refuse(HttpServerRequest request) {
        long buyerId;
        try {
            buyerId = callers.require(request.requestHeaders().get(HttpHeaders.AUTHORIZATION))
                    .accountId();
        } catch (ProblemException notSignedIn) {
            return notSignedIn;
        }
        // The usual rate limiter comes after this gate, and each refusal takes a place among those who will return.
        if (buckets.take(limit, Long.toString(buyerId)) > 0) {
            return TOO_OFTEN.asException();
        }
        int retryAfter = queue.nextRetryAfterSeconds();
        refusals.add(Splitter.on('/').splitToList(request.uri()).get(3), buyerId, Instant.now(), retryAfter);
        return RequestQueue.BUSY.asException(retryAfter);
    }
}
