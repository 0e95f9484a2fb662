package dev.stampede.gateway.reads;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.net.URI;
import java.time.Duration;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * The reads that have lately had a small, good reply. Only those are shared, with no rate limit. Any other takes the
 * ordinary route, so a flood of unknown ids meets the rate limiter, and a large reply meets the bound on memory.
 */
@Component
class PopularReads implements GlobalFilter, Ordered {

    static final int MAX_REPLY_BYTES = 128 << 10;

    /** It keeps the most frequent. Few, because each may be waiting in a {@link ReadQueue}, ahead of a crowd's read. */
    private final Cache<Read, Boolean> popular = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(10))
            .maximumSize(64)
            .executor(Runnable::run)
            .build();

    boolean contains(Read read) {
        return popular.getIfPresent(read) != null;
    }

    void noteReply(Read read, int status, long bytes) {
        if (status == 200 && bytes > 0 && bytes <= MAX_REPLY_BYTES) {
            popular.put(read, true);
        } else {
            popular.invalidate(read);
        }
    }

    /** Before the filters that write the reply, so that its length is known when they are done. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 2;
    }

    /** Notes the replies of the ordinary route. */
    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        URI url = request.getURI();
        var read = Read.of(
                url.getRawPath() + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery()),
                request.getHeaders().getFirst(HttpHeaders.ACCEPT_ENCODING));
        if (!request.getMethod().equals(HttpMethod.GET) || read.service().isEmpty()) {
            return chain.filter(exchange);
        }
        ServerHttpResponse response = exchange.getResponse();
        return chain.filter(exchange)
                .doOnSuccess(_ -> noteReply(
                        read,
                        requireNonNull(response.getStatusCode()).value(),
                        response.getHeaders().getContentLength()));
    }
}
