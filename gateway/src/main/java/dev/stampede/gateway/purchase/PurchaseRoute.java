package dev.stampede.gateway.purchase;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.RequestId;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.request.Callers;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.function.Function;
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
 * {@code POST /api/sales/{id}/purchases}. Reactor Netty serves it directly, because Spring's request handling would
 * cost more than the purchase does.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PurchaseRoute implements NettyRouteProvider {
    private static final Pattern PATH = Pattern.compile("/api/sales/([^/]*)/purchases(?:\\?.*)?");

    private final Callers callers;
    private final PurchaseBodies bodies;
    private final Function<Purchase, Mono<PurchaseResult>> decide;

    PurchaseRoute(Callers callers, PurchaseBodies bodies, List<PurchaseFilter> filters, PurchaseBatcher batcher) {
        this.callers = callers;
        this.bodies = bodies;
        this.decide = PurchaseFilter.chain(filters, batcher::submit);
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(request -> PATH.matcher(request.uri()).matches(), this::handle);
    }

    private Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        return Mono.defer(() -> read(request))
                .flatMap(purchase ->
                        decide.apply(purchase).flatMap(result -> Responses.send(response, purchase, result)))
                .onErrorResume(ProblemException.class, badRequest -> Responses.send(response, badRequest.problem()));
    }

    private Mono<Purchase> read(HttpServerRequest request) {
        if (!request.method().equals(HttpMethod.POST)) {
            throw ErrorCode.PURCHASE_NOT_POSTED.exception();
        }
        HttpHeaders headers = request.requestHeaders();
        Callers.Caller buyer = callers.require(headers.get(HttpHeaderNames.AUTHORIZATION));
        long saleId =
                Ids.number("sale", Splitter.on('/').splitToList(request.uri()).get(3));
        String id = Ids.newTimeId();
        // Every purchase has a key, so that a batch can be sent twice without buying twice.
        String key = requireNonNullElse(IdempotencyKey.checked(headers.get(IdempotencyKey.HEADER)), id);
        String requestId = RequestId.given(headers.get(RequestId.HEADER));
        return bodies.read(request)
                .map(body -> new Purchase(
                        id,
                        saleId,
                        buyer.accountId(),
                        key,
                        body.units(),
                        body.wouldWait(),
                        requestId,
                        buyer.tokenPayload()));
    }
}
