package dev.stampede.gateway.proxy;

import dev.stampede.common.calls.Timeouts;
import dev.stampede.gateway.limit.Limits;
import java.time.Duration;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.RouteMetadataUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Which service answers which paths. What is not listed, such as {@code /internal} and {@code /actuator}, is a 404. */
@Configuration(proxyBeanMethods = false)
class Routes {

    @Bean
    RouteLocator serviceRoutes(RouteLocatorBuilder builder, Timeouts timeouts) {
        var routes = builder.routes();
        Duration quick = timeouts.request();
        add(routes, Limits.LOGIN_ROUTE, "auth", quick, "/api/auth/login", "/api/auth/register");
        add(routes, "auth", "auth", quick, "/api/auth/**", "/.well-known/jwks.json");
        add(routes, "catalog", "catalog", quick, "/api/products/**");
        add(routes, "seckill", "seckill", quick, "/api/sales/**");
        add(routes, "order", "order", quick, "/api/orders/**");

        Duration slow = timeouts.admin();
        add(routes, "auth-admin", "auth", slow, "/api/admin/test-buyers");
        add(routes, "catalog-admin", "catalog", slow, "/api/admin/products/**");
        add(routes, "seckill-admin", "seckill", slow, "/api/admin/sales/**");
        add(routes, "order-admin", "order", slow, "/api/admin/orders/**");
        return routes.build();
    }

    private static void add(
            RouteLocatorBuilder.Builder routes, String id, String service, Duration timeout, String... paths) {
        routes.route(
                id,
                route -> route.path(paths)
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, timeout.toMillis())
                        .uri("http://" + service));
    }
}
