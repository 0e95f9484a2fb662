package dev.stampede.gateway.proxy;

import dev.stampede.common.api.Ids;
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
        String given = RequestId.given(exchange.getRequest().getHeaders().getFirst(RequestId.HEADER));
        String id = given == null ? Ids.newTimeId() : given;
        exchange.getResponse().getHeaders().set(RequestId.HEADER, id);
        return chain.filter(exchange.mutate()
                .request(request -> request.header(RequestId.HEADER, id))
                .build());
    }
}
