package dev.stampede.gateway.purchase;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.PurchaseRequest;
import dev.stampede.common.watch.RequestId;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.traffic.Traffic;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/**
 * {@code POST /api/sales/{id}/purchases}. It is served by Reactor Netty directly, ahead of Spring's request handling,
 * which would cost more than the answer does.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PurchaseRoute implements NettyRouteProvider {

    private static final String BEFORE_ID = "/api/sales/";
    private static final String AFTER_ID = "/purchases";

    private final Callers callers;
    private final PurchaseBodies bodies;
    private final Leases leases;
    private final Purchases purchases;
    private final Traffic traffic;

    PurchaseRoute(Callers callers, PurchaseBodies bodies, Leases leases, Purchases purchases, Traffic traffic) {
        this.callers = callers;
        this.bodies = bodies;
        this.leases = leases;
        this.purchases = purchases;
        this.traffic = traffic;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(request -> saleIdIn(request) != null, this::handle);
    }

    private Publisher<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        if (!request.method().equals(HttpMethod.POST)) {
            return Reply.of(Problem.of(405, "A purchase is a POST."))
                    .send(response.header(HttpHeaderNames.ALLOW, "POST"));
        }
        try {
            HttpHeaders headers = request.requestHeaders();
            long buyerId = callers.require(headers.get(HttpHeaderNames.AUTHORIZATION));
            long saleId = Ids.number("sale", requireNonNull(saleIdIn(request)));
            String key = IdempotencyKey.checked(headers.get(IdempotencyKey.HEADER));
            if (PurchaseBodies.isAbsent(request)) {
                return purchase(saleId, buyerId, key, PurchaseRequest.DEFAULT, request, response);
            }
            return bodies.read(request)
                    .flatMap(body -> purchase(saleId, buyerId, key, body, request, response))
                    .onErrorResume(
                            ProblemException.class,
                            refusal -> Reply.of(refusal.problem()).send(response));
        } catch (ProblemException refusal) {
            return Reply.of(refusal.problem()).send(response);
        }
    }

    private Mono<Void> purchase(
            long saleId,
            long buyerId,
            @Nullable String key,
            PurchaseRequest body,
            HttpServerRequest request,
            HttpServerResponse response) {
        long since = System.nanoTime();
        if (leases.isSoldOutFor(saleId, buyerId, body)) {
            traffic.count(saleId, Reply.SOLD_OUT.answer(), since);
            return Reply.SOLD_OUT.send(response);
        }
        String id = Ids.newTimeId();
        String requestId = RequestId.given(request.requestHeaders().get(RequestId.HEADER));
        response.header(RequestId.HEADER, requireNonNullElse(requestId, id));
        // With a key of our own making, a batch can be sent twice without buying twice.
        var attempt = new Attempt(id, buyerId, requireNonNullElse(key, id), body.units(), body.wouldWait(), requestId);
        return purchases.submit(saleId, attempt).flatMap(reply -> {
            traffic.count(saleId, reply.answer(), since);
            return reply.send(response);
        });
    }

    private static @Nullable String saleIdIn(HttpServerRequest request) {
        String uri = request.uri();
        int slash = uri.indexOf('/', BEFORE_ID.length());
        int end = slash + AFTER_ID.length();
        boolean matches = uri.startsWith(BEFORE_ID)
                && uri.startsWith(AFTER_ID, slash)
                && (end == uri.length() || uri.charAt(end) == '?');
        return matches ? uri.substring(BEFORE_ID.length(), slash) : null;
    }
}
