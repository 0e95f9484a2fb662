package dev.stampede.gateway.limit;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.ClientAddresses;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Limits every routed request. Purchases take another path, which has {@link PurchaseLimiter}. */
@Component
class RateLimitFilter implements GlobalFilter, Ordered {

    private final RateLimiter limiter;
    private final Limits limits;
    private final Callers callers;
    private final ClientAddresses addresses;

    RateLimitFilter(RateLimiter limiter, Limits limits, Callers callers, ClientAddresses addresses) {
        this.limiter = limiter;
        this.limits = limits;
        this.callers = callers;
        this.addresses = addresses;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        return takePermit(exchange).map(List::getFirst).flatMap(wait -> {
            if (wait.isZero()) {
                return chain.filter(exchange);
            }
            exchange.getResponse()
                    .getHeaders()
                    .set(HttpHeaders.RETRY_AFTER, Long.toString(RateLimiter.retryAfterSeconds(wait)));
            return Mono.error(ErrorCode.RATE_LIMITED.exception());
        });
    }

    private Mono<List<Duration>> takePermit(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        return switch (route.getId()) {
            case Limits.LOGIN_ROUTE -> limiter.take(limits.login(), List.of("login:" + addressOf(request)));
            case Limits.CALLBACK_ROUTE, Limits.SANDBOX_ROUTE ->
                limiter.take(limits.payment(), List.of(route.getId() + ":" + addressOf(request)));
            default -> {
                OptionalLong buyer = callers.find(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
                yield limiter.take(limits.api(), List.of(addresses.callerOf(buyer, request)));
            }
        };
    }

    private String addressOf(ServerHttpRequest request) {
        return ClientAddresses.limitKey(addresses.of(request));
    }
}
