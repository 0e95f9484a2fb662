package dev.stampede.gateway.proxy;

import static java.util.Objects.requireNonNull;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Services;
import dev.stampede.contracts.error.ProblemException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Load-balances routed requests: sends each to one instance of its service, and fails over if it cannot connect. */
@Component
class InstanceFilter implements GlobalFilter, Ordered {

    private final OutageLog outages = new OutageLog(InstanceFilter.class);
    private final Services services;
    private final RequestQueues queues;

    InstanceFilter(Services services, RequestQueues queues) {
        this.queues = queues;
        this.services = services;
    }

    @Override
    public int getOrder() {
        return BodyFilter.ORDER + 2;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        URI routed = exchange.getRequiredAttribute(GATEWAY_REQUEST_URL_ATTR);
        String service = requireNonNull(routed.getHost());
        // Not the routed address: if a value has = or [, Spring Cloud Gateway encodes the whole query a second time.
        URI url = exchange.getRequest().getURI();
        return queues.queueFor(exchange)
                .send(services.failover(service)
                        .call(instance -> send(exchange, chain, url, instance), InstanceFilter::neverArrived))
                .onErrorMap(failure -> !(failure instanceof ProblemException), failure -> {
                    outages.warn("No answer from " + service, failure);
                    return Services.notAnswering(service).asException();
                });
    }

    private static Mono<Void> send(ServerWebExchange exchange, GatewayFilterChain chain, URI url, URI instance) {
        // After a failed try the exchange is marked as routed, and Spring Cloud Gateway would not send it again.
        ServerWebExchangeUtils.reset(exchange);
        String query = url.getRawQuery() == null ? "" : "?" + url.getRawQuery();
        exchange.getAttributes()
                .put(
                        GATEWAY_REQUEST_URL_ATTR,
                        URI.create(instance.resolve("/") + url.getRawPath().substring(1) + query));
        return chain.filter(exchange);
    }

    /** A buyer's request may not be idempotent, so it is sent again only if no connection was made. */
    private static boolean neverArrived(Throwable failure) {
        return failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || failure instanceof UnknownHostException;
    }
}
