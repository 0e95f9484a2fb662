package dev.stampede.gateway.proxy;

import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.faults.FaultButtons;
import dev.stampede.contracts.catalog.Uploads;
import dev.stampede.gateway.limit.Limits;
import dev.stampede.gateway.request.Callers;
import java.time.Duration;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.NettyRoutingFilter;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.cloud.gateway.route.builder.RouteLocatorBuilder;
import org.springframework.cloud.gateway.support.RouteMetadataUtils;
import org.springframework.cloud.gateway.support.ServerWebExchangeUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.web.server.ServerWebExchange;

/** Which service answers which paths. What is not listed, such as {@code /internal} and {@code /actuator}, is a 404. */
@Configuration(proxyBeanMethods = false)
public class Routes {

    public static final String PAYMENT_ROUTE = "payment";
    public static final String ONE_ORDER_ROUTE = "one-order";

    /** Route metadata: the request is a file of up to so many megabytes. */
    static final String UPLOAD_MEGABYTES = "upload-megabytes";

    /** Route metadata: the reply is a file of any size, which is passed on as it comes. */
    static final String DOWNLOAD = "download";

    private static final String CROWD = "crowd";

    /** For a request on the payment route or the route of one order. */
    public static String orderIdOf(ServerWebExchange exchange) {
        return ServerWebExchangeUtils.getUriTemplateVariables(exchange).getOrDefault("id", "");
    }

    @Bean
    RouteLocator serviceRoutes(
            RouteLocatorBuilder builder,
            Timeouts timeouts,
            Services services,
            Callers callers,
            ServiceCredential credential,
            Environment settings) {
        var routes = builder.routes();
        Duration quick = timeouts.request();
        Duration slow = timeouts.admin();
        add(
                routes,
                Limits.LOGIN_ROUTE,
                "auth",
                quick,
                "/api/auth/{route:login|register|password|email|forgot|reset|erase}");
        add(routes, "auth", "auth", quick, "/api/auth/**", "/.well-known/jwks.json");
        addFile(routes, "catalog", slow, "/images/uploads/**", DOWNLOAD, true);
        add(routes, "catalog", "catalog", quick, "/api/products/**", "/api/ads/**", "/images/**");
        add(routes, "cart", "cart", quick, "/api/cart/**");
        add(routes, "seckill", "seckill", quick, "/api/sales/**");
        add(routes, "tickets", "seckill", quick, "/api/tickets");
        add(routes, PAYMENT_ROUTE, "order", quick, "/api/orders/{id}/payment");
        add(routes, ONE_ORDER_ROUTE, "order", quick, "/api/orders/{id}", "/api/orders/{id}/address");
        add(routes, "order", "order", quick, "/api/orders/**", "/api/inventory/**");

        Duration forFiles = slow.multipliedBy(5);
        addFile(routes, "catalog", forFiles, Uploads.PICTURE_PATH, UPLOAD_MEGABYTES, Uploads.MAX_PICTURE_MEGABYTES);
        addFile(routes, "catalog", forFiles, Uploads.IMPORT_PATH, UPLOAD_MEGABYTES, Uploads.MAX_IMPORT_MEGABYTES);
        addFile(routes, "order", forFiles, Uploads.SHIPMENTS_PATH, UPLOAD_MEGABYTES, Uploads.MAX_IMPORT_MEGABYTES);
        addFile(routes, "catalog", slow, "/api/admin/products/export", DOWNLOAD, true);
        addFile(routes, "order", slow, "/api/admin/orders/export", DOWNLOAD, true);

        add(routes, "auth-admin", "auth", slow, "/api/admin/test-buyers", "/api/admin/accounts/**", "/api/admin/inbox");
        add(
                routes,
                "catalog-admin",
                "catalog",
                slow,
                "/api/admin/products/**",
                "/api/admin/ads/**",
                "/api/admin/images/*",
                "/api/admin/catalog/**");
        add(routes, "seckill-admin", "seckill", slow, "/api/admin/sales/**", "/api/admin/slow-log", "/api/admin/drift");
        add(
                routes,
                "order-admin",
                "order",
                slow,
                "/api/admin/orders/**",
                "/api/admin/payments/**",
                "/api/admin/restore/**",
                "/api/admin/inventory/**",
                "/api/admin/webhooks/**",
                "/api/admin/set-aside/**");

        add(routes, Limits.CALLBACK_ROUTE, "order", quick, "/api/payments/wechat/notify");
        if (services.names().contains(Services.SANDBOX)) {
            add(routes, Limits.SANDBOX_ROUTE, Services.SANDBOX, quick, "/sandbox/**");
        }
        if (services.names().contains(CROWD)) {
            addCrowd(routes, "/api/admin/crowd", slow, callers, credential);
            if (FaultButtons.areOn(settings)) {
                addCrowd(routes, "/api/admin/faults/*", slow, callers, credential);
            }
        }
        return routes.build();
    }

    /**
     * The crowd process checks no tokens. So the gateway checks that the caller is an admin, and then sends the service
     * credential in place of the token.
     */
    private static void addCrowd(
            RouteLocatorBuilder.Builder routes,
            String path,
            Duration timeout,
            Callers callers,
            ServiceCredential credential) {
        GatewayFilter requireAdmin = (exchange, chain) -> {
            callers.requireAdmin(exchange.getRequest().getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
            return chain.filter(exchange);
        };
        GatewayFilter addCredential = (exchange, chain) -> chain.filter(exchange.mutate()
                .request(request -> request.headers(headers -> {
                    headers.remove(HttpHeaders.AUTHORIZATION);
                    headers.set(ServiceCredential.HEADER, credential.secret());
                }))
                .build());
        // Just before the request is sent, because an earlier filter removes this header from every request.
        int last = NettyRoutingFilter.ORDER - 1;
        routes.route(
                path,
                route -> route.path(path)
                        .filters(filters -> filters.filter(requireAdmin).filter(addCredential, last))
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, timeout.toMillis())
                        .uri("http://" + CROWD));
    }

    private static void add(
            RouteLocatorBuilder.Builder routes, String id, String service, Duration timeout, String... paths) {
        routes.route(
                id,
                route -> route.path(paths)
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, timeout.toMillis())
                        .uri("http://" + service));
    }

    private static void addFile(
            RouteLocatorBuilder.Builder routes,
            String service,
            Duration timeout,
            String path,
            String kind,
            Object value) {
        routes.route(
                path,
                route -> route.path(path)
                        .metadata(RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR, timeout.toMillis())
                        .metadata(kind, value)
                        .uri("http://" + service));
    }
}
