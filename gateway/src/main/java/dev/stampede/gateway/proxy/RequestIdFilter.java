package dev.stampede.gateway.proxy;

import dev.stampede.common.api.RequestId;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/** Gives every request but a purchase its id, for the service and for the caller. */
@Component
class RequestIdFilter implements WebFilter {
    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        String id = RequestId.givenOrNew(exchange.getRequest().getHeaders().getFirst(RequestId.HEADER));
        exchange.getResponse().getHeaders().set(RequestId.HEADER, id);
        return chain.filter(exchange.mutate()
                .request(request -> request.header(RequestId.HEADER, id))
                .build());
    }
}
