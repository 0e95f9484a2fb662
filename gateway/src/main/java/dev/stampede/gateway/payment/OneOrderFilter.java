package dev.stampede.gateway.payment;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.proxy.RequestQueues;
import dev.stampede.gateway.request.Callers;
import dev.stampede.gateway.request.ClientAddresses;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.cloud.gateway.filter.GatewayFilterChain;
import org.springframework.cloud.gateway.filter.GlobalFilter;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.core.Ordered;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/**
 * Guards the long queue in which winners wait to see their order and give an address. One caller cannot fill it, and a
 * buyer who must wait there does not lose their time to pay.
 */
@Component
class OneOrderFilter implements GlobalFilter, Ordered {
    private static final Pattern PATH = Pattern.compile("/api/orders/(?<id>[^/]*).*");

    /** Requests at once. A page with 20 orders sends no more. */
    static final int MAX_PER_CALLER = 20;

    private static final Duration LONG_WAIT = Duration.ofSeconds(2);

    private final Multiset<String> callersInside = ConcurrentHashMultiset.create();
    private final Callers callers;
    private final ClientAddresses addresses;
    private final RequestQueues queues;
    private final CodeRefusals refusals;

    OneOrderFilter(Callers callers, ClientAddresses addresses, RequestQueues queues, CodeRefusals refusals) {
        this.callers = callers;
        this.addresses = addresses;
        this.queues = queues;
        this.refusals = refusals;
    }

    /** Just after the rate limiter. */
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE + 1;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, GatewayFilterChain chain) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        if (!route.getId().equals(RequestQueues.ONE_ORDER_ROUTE)) {
            return chain.filter(exchange);
        }
        ServerHttpRequest request = exchange.getRequest();
        OptionalLong buyer = callers.find(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        buyer.ifPresent(buyerId -> noteIfLongWait(exchange, buyerId));
        String caller = addresses.callerOf(buyer, request);
        int earlier = callersInside.add(caller, 1);
        Mono<Void> answer =
                earlier < MAX_PER_CALLER ? chain.filter(exchange) : Mono.error(ErrorCode.RATE_LIMITED.exception());
        return answer.doFinally(_ -> callersInside.remove(caller));
    }

    private void noteIfLongWait(ServerWebExchange exchange, long buyerId) {
        Duration wait = queues.queueFor(exchange).expectedWait();
        Matcher path = PATH.matcher(exchange.getRequest().getPath().value());
        if (wait.compareTo(LONG_WAIT) > 0 && path.matches()) {
            refusals.add(path.group("id"), buyerId, Instant.now(), (int) wait.toSeconds());
        }
    }
}
