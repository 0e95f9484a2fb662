package dev.stampede.gateway.request;

import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Removes two request headers that the shop does not support. */
@Component
class IgnoredHeaders implements WebFilter {

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return chain.filter(exchange.mutate()
                .request(request -> request.headers(headers -> {
                    // Each route answers in one format, so there is nothing to negotiate.
                    headers.remove(HttpHeaders.ACCEPT);
                    // Spring Cloud Gateway would try to open a WebSocket to the service, and no service has one.
                    headers.remove(HttpHeaders.UPGRADE);
                }))
                .build());
    }
}
