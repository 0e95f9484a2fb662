package dev.stampede.gateway.proxy;

import static java.util.Objects.requireNonNull;
import static org.springframework.cloud.gateway.support.RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR;
import static org.springframework.cloud.gateway.support.ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Services;
import java.time.Duration;
import org.reactivestreams.Publisher;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.NettyWriteResponseFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/**
 * Passes a service's reply on only when all of it has come. Spring Cloud Gateway's timeout ends with the reply's headers,
 * so a service that froze in the middle of the body would hold the caller for ever. A download is too large for that, so
 * each part of it has the timeout.
 */
@Component
class WholeReplyFilter implements GlobalFilter, Ordered {

    private final OutageLog outages = new OutageLog(WholeReplyFilter.class);
    private final LargeReplies largeReplies = new LargeReplies(128 << 20, Duration.ofMinutes(1));

    @Override
    public int getOrder() {
        return NettyWriteResponseFilter.WRITE_RESPONSE_FILTER_ORDER - 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(GATEWAY_ROUTE_ATTR);
        String service = requireNonNull(route.getUri().getHost());
        var timeout =
                Duration.ofMillis((Long) requireNonNull(route.getMetadata().get(RESPONSE_TIMEOUT_ATTR)));
        var response = new ServerHttpResponseDecorator(exchange.getResponse()) {
            @Override
            public Mono<Void> writeWith(Publisher<? extends DataBuffer> body) {
                if (route.getMetadata().containsKey(Routes.DOWNLOAD)) {
                    return super.writeWith(Flux.from(body).timeout(timeout));
                }
                Mono<DataBuffer> whole = DataBufferUtils.join(body)
                        .timeout(timeout)
                        .onErrorMap(failure -> {
                            outages.warn("Only part of an answer from " + service, failure);
                            return Services.notAnswering(service).asException();
                        });
                return largeReplies
                        .write(getHeaders().getContentLength(), whole, super::writeWith)
                        .doOnError(_ -> forgetTheReply(getDelegate()));
            }
        };
        return chain.filter(exchange.mutate().response(response).build());
    }

    /** An error is sent in place of the reply. A browser must not unpack it or keep it, as it would have the reply. */
    private static void forgetTheReply(ServerHttpResponse response) {
        if (!response.isCommitted()) {
            response.getHeaders().remove(HttpHeaders.CACHE_CONTROL);
            response.getHeaders().remove(HttpHeaders.CONTENT_ENCODING);
            response.getHeaders().remove(HttpHeaders.CONTENT_LENGTH);
        }
    }
}
