package dev.stampede.gateway.block;

import dev.stampede.contracts.error.Problem;
import dev.stampede.gateway.request.Callers;
import java.util.Optional;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** On every other route, a blocked account can still read, but change nothing. Auth decides for its own routes. */
@Component
class BlockedRouteFilter implements GlobalFilter, Ordered {

    private final BlockedAccounts blocked;
    private final Callers callers;

    BlockedRouteFilter(BlockedAccounts blocked, Callers callers) {
        this.blocked = blocked;
        this.callers = callers;
    }

    /** Just after the rate limiter. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        if (request.getMethod().equals(HttpMethod.GET)
                || request.getPath().value().startsWith("/api/auth/")) {
            return chain.filter(exchange);
        }
        return callers.find(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION)).stream()
                .mapToObj(blocked::refusalOf)
                .flatMap(Optional::stream)
                .findFirst()
                .map(refusal -> Mono.<Void>error(Problem.of(refusal).asException()))
                .orElseGet(() -> chain.filter(exchange));
    }
}
