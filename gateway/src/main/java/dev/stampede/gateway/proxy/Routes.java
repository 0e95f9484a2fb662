package dev.stampede.gateway.proxy;

import dev.stampede.common.calls.Services;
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
    RouteLocator serviceRoutes(RouteLocatorBuilder builder, Timeouts timeouts, Services services) {
        var routes = builder.routes();
        Duration quick = timeouts.request();
        Duration slow = timeouts.admin();
        add(routes, Limits.LOGIN_ROUTE, "auth", quick, "/api/auth/login", "/api/auth/register");
        add(routes, "auth", "auth", quick, "/api/auth/**", "/.well-known/jwks.json");
        add(routes, "catalog", "catalog", quick, "/api/products/**", "/api/ads/**", "/images/**");
        add(routes, "cart", "cart", quick, "/api/cart/**");
        add(routes, "seckill", "seckill", quick, "/api/sales/**");
        add(routes, "order", "order", quick, "/api/orders/**", "/api/inventory/**");

        add(routes, "auth-admin", "auth", slow, "/api/admin/test-buyers");
        add(
                routes,
                "catalog-admin",
                "catalog",
                slow,
                "/api/admin/products/**",
                "/api/admin/ads/**",
                "/api/admin/catalog/**");
        add(
                routes,
                "seckill-admin",
                "seckill",
                slow,
                "/api/admin/sales/**",
                "/api/admin/crowd",
                "/api/admin/slow-log",
                "/api/admin/drift");
        add(
                routes,
                "order-admin",
                "order",
                slow,
                "/api/admin/orders/**",
                "/api/admin/inventory/**",
                "/api/admin/set-aside/**");

        add(routes, Limits.CALLBACK_ROUTE, "order", quick, "/api/payments/wechat/notify");
        if (services.names().contains(Services.SANDBOX)) {
            add(routes, Limits.SANDBOX_ROUTE, Services.SANDBOX, quick, "/sandbox/**");
        }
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
