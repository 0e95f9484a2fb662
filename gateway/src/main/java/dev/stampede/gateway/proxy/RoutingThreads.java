package dev.stampede.gateway.proxy;

import jakarta.annotation.PreDestroy;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * Takes Spring's routing off Netty's threads, which also serve the purchases. Routing a request takes most of a
 * millisecond, so 2,000 winners who ask in the same moment would hold up every purchase for over a second.
 */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class RoutingThreads implements WebFilter {
    private final Scheduler threads = Schedulers.newParallel("routing");

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        return chain.filter(exchange).subscribeOn(threads);
    }

    @PreDestroy
    void stop() {
        threads.dispose();
    }
}
