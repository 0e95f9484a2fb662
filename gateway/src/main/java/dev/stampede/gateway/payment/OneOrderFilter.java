package dev.stampede.gateway.payment;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.proxy.BodyFilter;
import dev.stampede.gateway.proxy.Routes;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.ClientAddresses;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.Set;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Guards the long queues in which winners wait to see their order, give an address and get a payment code. One caller
 * cannot fill them, and a buyer who must wait there does not lose their time to pay.
 */
@Component
class OneOrderFilter implements GlobalFilter, Ordered {
    private static final Set<String> ROUTES = Set.of(Routes.ONE_ORDER_ROUTE, Routes.PAYMENT_ROUTE);

    /** Requests at once, on each route. A page with 20 orders sends no more. */
    private static final int MAX_PER_CALLER = 20;

    private static final Duration LONG_WAIT = Duration.ofSeconds(1);
    private static final int SECONDS_BETWEEN_REPORTS = 10;

    private record Visit(String routeId, String caller) {}

    private final Multiset<Visit> underWay = ConcurrentHashMultiset.create();
    private final Callers callers;
    private final ClientAddresses addresses;
    private final CodeRefusals refusals;

    OneOrderFilter(Callers callers, ClientAddresses addresses, CodeRefusals refusals) {
        this.callers = callers;
        this.addresses = addresses;
        this.refusals = refusals;
    }

    /** After the body has come, or a buyer could gain time by sending it slowly. */
    @Override
    public int getOrder() {
        return BodyFilter.ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        if (!ROUTES.contains(route.getId())) {
            return chain.filter(exchange);
        }
        ServerHttpRequest request = exchange.getRequest();
        OptionalLong buyer = callers.find(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        var visit = new Visit(route.getId(), addresses.callerOf(buyer, request));
        int earlier = underWay.add(visit, 1);
        Mono<Void> answer =
                earlier < MAX_PER_CALLER ? chain.filter(exchange) : Mono.error(ErrorCode.RATE_LIMITED.exception());
        Disposable reports = reportLongWait(exchange, buyer);
        return answer.doFinally(_ -> {
            reports.dispose();
            underWay.remove(visit);
        });
    }

    /** The reports go on until the result is disposed of. */
    private Disposable reportLongWait(ServerWebExchange exchange, OptionalLong buyer) {
        String orderId = Routes.orderIdOf(exchange);
        Instant askedAt = Instant.now();
        return Flux.interval(LONG_WAIT, Duration.ofSeconds(SECONDS_BETWEEN_REPORTS))
                .subscribe(_ -> buyer.ifPresent(id -> refusals.add(orderId, id, askedAt, SECONDS_BETWEEN_REPORTS)));
    }
}
