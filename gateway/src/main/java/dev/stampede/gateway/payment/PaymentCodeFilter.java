package dev.stampede.gateway.payment;

import static java.util.Objects.requireNonNullElse;

import com.google.common.net.InetAddresses;
import dev.stampede.contracts.BuyerAddress;
import dev.stampede.contracts.error.Problem;
import dev.stampede.gateway.proxy.Routes;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.ClientAddresses;
import java.time.Instant;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Passes the buyer's address on with a request for a payment code, and notes a 503, whichever part of the shop gave it. */
@Component
class PaymentCodeFilter implements GlobalFilter, Ordered {
    private final Callers callers;
    private final CodeRefusals refusals;
    private final ClientAddresses addresses;

    PaymentCodeFilter(Callers callers, CodeRefusals refusals, ClientAddresses addresses) {
        this.callers = callers;
        this.refusals = refusals;
        this.addresses = addresses;
    }

    /** Just after the rate limiter, so that one buyer cannot fill the queue of refusals. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        if (!route.getId().equals(Routes.PAYMENT_ROUTE)) {
            return chain.filter(exchange);
        }
        String orderId = Routes.orderIdOf(exchange);
        Instant askedAt = Instant.now();
        exchange.getResponse().beforeCommit(() -> Mono.fromRunnable(() -> noteIfRefused(exchange, orderId, askedAt)));
        String address = InetAddresses.toAddrString(addresses.of(exchange.getRequest()));
        return chain.filter(exchange.mutate()
                .request(changed -> changed.header(BuyerAddress.HEADER, address))
                .build());
    }

    private void noteIfRefused(ServerWebExchange exchange, String orderId, Instant askedAt) {
        ServerHttpResponse response = exchange.getResponse();
        if (!HttpStatus.SERVICE_UNAVAILABLE.equals(response.getStatusCode())) {
            return;
        }
        String retryAfter = requireNonNullElse(
                response.getHeaders().getFirst(HttpHeaders.RETRY_AFTER), Problem.RETRY_AFTER_SECONDS);
        callers.find(exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION))
                .ifPresent(buyerId -> refusals.add(orderId, buyerId, askedAt, Integer.parseInt(retryAfter)));
    }
}
