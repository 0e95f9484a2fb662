package dev.stampede.gateway.proxy;

import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.catalog.Uploads;
import dev.stampede.gateway.request.Bodies;
import dev.stampede.gateway.request.Callers;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.filter.RouteToRequestUrlFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Makes a request's body ready to be sent to a service. */
@Component
public class BodyFilter implements GlobalFilter, Ordered {
    /** The filters after this one see a request only when its body has come, unless that is a file. */
    public static final int ORDER = RouteToRequestUrlFilter.ROUTE_TO_URL_FILTER_ORDER + 1;

    private final Callers callers;

    BodyFilter(Callers callers) {
        this.callers = callers;
    }

    @Override
    public int getOrder() {
        return ORDER;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        Mono<ServerWebExchange> prepared =
                route.getMetadata().get(Routes.UPLOAD_MEGABYTES) instanceof Integer maxMegabytes
                        ? Mono.fromSupplier(() -> streamed(exchange, maxMegabytes))
                        : buffered(exchange);
        return prepared.flatMap(chain::filter);
    }

    /** The body is read first: to bound it, so that it can be sent again, and so that a slow sender holds up no queue. */
    private static Mono<ServerWebExchange> buffered(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        return Bodies.read(request.getHeaders().getContentLength(), request.getBody())
                .map(bytes -> withBody(
                        exchange,
                        Mono.fromSupplier(() ->
                                        exchange.getResponse().bufferFactory().wrap(bytes))
                                .flux(),
                        headers -> headers.setContentLength(bytes.length)));
    }

    /** A file is too large for that, so it is passed on as it comes. Only an admin may send one. */
    private ServerWebExchange streamed(ServerWebExchange exchange, int maxMegabytes) {
        ServerHttpRequest request = exchange.getRequest();
        callers.requireAdmin(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        Uploads.checkSize(request.getHeaders().getContentLength(), maxMegabytes);
        var bytesSoFar = new AtomicLong();
        Flux<DataBuffer> body = request.getBody()
                .doOnNext(buffer -> Uploads.checkSize(bytesSoFar.addAndGet(buffer.readableByteCount()), maxMegabytes));
        // curl calls any body a form unless it is told otherwise, and Tomcat would then parse it as one.
        // Any other type stays, because it names a sheet's format and charset.
        String type = Objects.toString(request.getHeaders().getFirst(HttpHeaders.CONTENT_TYPE), "");
        boolean isForm = type.toLowerCase(Locale.ROOT).contains("form-");
        return withBody(
                exchange,
                body,
                headers -> headers.set(
                        HttpHeaders.CONTENT_TYPE,
                        isForm || type.isEmpty() ? MediaType.APPLICATION_OCTET_STREAM_VALUE : type));
    }

    private static ServerWebExchange withBody(
            ServerWebExchange exchange, Flux<DataBuffer> body, Consumer<HttpHeaders> describe) {
        var request = exchange.getRequest()
                .mutate()
                .headers(describe.andThen(headers -> {
                    headers.remove(ServiceCredential.HEADER);
                    headers.remove(HttpHeaders.EXPECT);
                }))
                .build();
        return exchange.mutate()
                .request(new ServerHttpRequestDecorator(request) {
                    @Override
                    public Flux<DataBuffer> getBody() {
                        return body;
                    }
                })
                .build();
    }
}
