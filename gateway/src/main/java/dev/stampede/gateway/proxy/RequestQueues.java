package dev.stampede.gateway.proxy;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.metrics.Meters;
import dev.stampede.gateway.limit.Limits;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.http.HttpMethod;
import org.springframework.stereotype.Component;
import org.springframework.web.server.ServerWebExchange;

/** Each route has one queue for reads and one for writes, so a crowd in one of them holds up no other request. */
@Component
class RequestQueues {

    private record Key(String routeId, boolean isRead) {}

    private final Map<Key, RequestQueue> queues = new ConcurrentHashMap<>();
    private final QueueSettings settings;
    private final Services services;
    private final Duration troubleTime;

    RequestQueues(QueueSettings settings, Services services, Timeouts timeouts) {
        // Less than the timeout, because a service that cannot reach MySQL gives up a little sooner.
        this.troubleTime = timeouts.request().multipliedBy(3).dividedBy(4);
        this.settings = settings;
        this.services = services;
        Meters.queue("requests", this::waiting);
    }

    int waiting() {
        return queues.values().stream().mapToInt(RequestQueue::length).sum();
    }

    RequestQueue queueFor(ServerWebExchange exchange) {
        Route route = exchange.getRequiredAttribute(ServerWebExchangeUtils.GATEWAY_ROUTE_ATTR);
        var key = new Key(route.getId(), exchange.getRequest().getMethod().equals(HttpMethod.GET));
        return queues.computeIfAbsent(key, _ -> newQueue(route));
    }

    private RequestQueue newQueue(Route route) {
        String service = requireNonNull(route.getUri().getHost());
        QueueSettings.Bounds bounds = switch (route.getId()) {
            case Limits.LOGIN_ROUTE -> settings.login();
            case Routes.ONE_ORDER_ROUTE, Limits.SANDBOX_ROUTE -> settings.order();
            case Routes.PAYMENT_ROUTE -> settings.payment();
            default -> settings.api();
        };
        return new RequestQueue(bounds, () -> services.countInstancesOf(service), troubleTime, System::nanoTime);
    }
}
