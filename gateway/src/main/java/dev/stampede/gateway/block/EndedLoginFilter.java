package dev.stampede.gateway.block;

import dev.stampede.gateway.request.Callers;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Takes the token of an ended login off a request. The service then answers as it does to anybody who is not signed in. */
@Component
class EndedLoginFilter implements GlobalFilter, Ordered {

    private final Callers callers;

    EndedLoginFilter(Callers callers) {
        this.callers = callers;
    }

    /** Just after the rate limiter, which bounds the checks of bad tokens. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        if (!callers.hasEnded(exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION))) {
            return chain.filter(exchange);
        }
        return chain.filter(exchange.mutate()
                .request(request -> request.headers(headers -> headers.remove(HttpHeaders.AUTHORIZATION)))
                .build());
    }
}
