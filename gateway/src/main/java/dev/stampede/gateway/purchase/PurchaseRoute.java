package dev.stampede.gateway.purchase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.stampede.common.api.BadInput;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.RequestId;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.gateway.request.Bodies;
import dev.stampede.gateway.request.Callers;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * {@code POST /api/sales/{id}/purchases}. Reactor Netty serves it directly, because Spring's request handling would
 * cost more than the purchase does.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PurchaseRoute implements NettyRouteProvider {
    private static final Pattern PATH = Pattern.compile("/api/sales/([^/]*)/purchases(?:\\?.*)?");

    private final Callers callers;
    private final JsonMapper json;
    private final PurchaseFilter.Chain filtersThenBatcher;

    PurchaseRoute(Callers callers, JsonMapper json, List<PurchaseFilter> filters, PurchaseBatcher batcher) {
        this.callers = callers;
        this.json = json;
        PurchaseFilter.Chain chain = batcher::submit;
        for (PurchaseFilter filter : filters.reversed()) {
            PurchaseFilter.Chain next = chain;
            chain = purchase -> filter.filter(purchase, next);
        }
        this.filtersThenBatcher = chain;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(request -> PATH.matcher(request.uri()).matches(), this::handle);
    }

    /** Lists the steps. Netty runs them later, on a thread that serves many connections, so no step may block. */
    private Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        return Mono.just(request)
                .flatMap(this::readPurchase)
                .flatMap(purchase -> submitAndRespond(purchase, response))
                .onErrorResume(ProblemException.class, badRequest -> Responses.send(response, badRequest.problem()));
    }

    private Mono<Purchase> readPurchase(HttpServerRequest request) {
        if (!request.method().equals(HttpMethod.POST)) {
            throw ErrorCode.PURCHASE_NOT_POSTED.exception();
        }
        HttpHeaders headers = request.requestHeaders();
        Callers.Caller buyer = callers.require(headers.get(HttpHeaderNames.AUTHORIZATION));
        long saleId =
                Ids.number("sale", Splitter.on('/').splitToList(request.uri()).get(3));
        String id = Ids.newTimeId();
        // Every purchase has an idempotency key, so that a batch can be sent twice without buying twice.
        String key = requireNonNullElse(IdempotencyKey.checked(headers.get(IdempotencyKey.HEADER)), id);
        String requestId = RequestId.given(headers.get(RequestId.HEADER));
        return Bodies.read(request).map(bytes -> {
            PurchaseRequest body = parseBody(bytes);
            return new Purchase(
                    id,
                    saleId,
                    buyer.accountId(),
                    key,
                    body.units(),
                    body.wouldWait(),
                    requestId,
                    buyer.tokenPayload());
        });
    }

    private Mono<Void> submitAndRespond(Purchase purchase, HttpServerResponse response) {
        CompletableFuture<PurchaseResult> futureResult = filtersThenBatcher.submit(purchase);
        // If the buyer hangs up, the purchase is still decided, so the filters must still see its result.
        return Mono.fromFuture(futureResult, /* suppressCancel= */ true)
                .flatMap(result -> Responses.send(response, purchase, result));
    }

    /** The body is optional. It is read as JSON whatever the {@code Content-Type}, which {@code curl -d} does not set right. */
    private PurchaseRequest parseBody(byte[] bytes) {
        if (new String(bytes, UTF_8).isBlank()) {
            return PurchaseRequest.DEFAULT;
        }
        try {
            return requireNonNullElse(json.readValue(bytes, PurchaseRequest.class), PurchaseRequest.DEFAULT)
                    .checked();
        } catch (JacksonException e) {
            throw BadInput.of(e).asException();
        }
    }
}
