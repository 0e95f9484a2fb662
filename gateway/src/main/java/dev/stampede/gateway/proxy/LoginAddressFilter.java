package dev.stampede.gateway.proxy;

import dev.stampede.contracts.BuyerAddress;
import dev.stampede.gateway.limit.Limits;
import dev.stampede.gateway.request.ClientAddresses;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Tells auth where a password comes from. It replaces a header of that name which the caller has sent. */
@Component
class LoginAddressFilter implements GlobalFilter, Ordered {

    private final ClientAddresses addresses;

    LoginAddressFilter(ClientAddresses addresses) {
        this.addresses = addresses;
    }

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        if (!route.getId().equals(Limits.LOGIN_ROUTE)) {
            return chain.filter(exchange);
        }
        String address = ClientAddresses.limitKey(addresses.of(exchange.getRequest()));
        return chain.filter(exchange.mutate()
                .request(request -> request.header(BuyerAddress.HEADER, address))
                .build());
    }
}
