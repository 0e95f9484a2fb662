package dev.stampede.gateway.proxy;

import static java.util.Objects.requireNonNull;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_REQUEST_URL_ATTR;

import dev.stampede.common.api.ProblemException;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Services;
import dev.stampede.gateway.request.Bodies;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.URI;
import java.net.UnknownHostException;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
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
        return RouteToRequestUrlFilter.ROUTE_TO_URL_FILTER_ORDER + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        URI routed = exchange.getRequiredAttribute(GATEWAY_REQUEST_URL_ATTR);
        String service = requireNonNull(routed.getHost());
        // Not the routed address: if a value has = or [, Spring Cloud Gateway encodes the whole query a second time.
        URI url = exchange.getRequest().getURI();
        // The body is read first: to bound it, so that it can be sent again, and so that a slow sender holds up no
        // queue.
        return Bodies.read(
                        exchange.getRequest().getHeaders().getContentLength(),
                        exchange.getRequest().getBody())
                .map(body -> withBody(exchange, body))
                .flatMap(buffered -> queues.queueFor(exchange)
                        .send(services.failover(service)
                                .call(instance -> send(buffered, chain, url, instance), InstanceFilter::neverArrived)))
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

    private static ServerWebExchange withBody(ServerWebExchange exchange, byte[] body) {
        var request = exchange.getRequest()
                .mutate()
                .headers(headers -> {
                    headers.remove(ServiceCredential.HEADER);
                    headers.remove(HttpHeaders.EXPECT);
                    headers.setContentLength(body.length);
                })
                .build();
        return exchange.mutate()
                .request(new ServerHttpRequestDecorator(request) {
                    @Override
                    public Flux<DataBuffer> getBody() {
                        return Mono.fromSupplier(() ->
                                        exchange.getResponse().bufferFactory().wrap(body))
                                .flux();
                    }
                })
                .build();
    }
}
