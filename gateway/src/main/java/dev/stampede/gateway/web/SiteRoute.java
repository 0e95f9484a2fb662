package dev.stampede.gateway.web;

import dev.stampede.common.api.Gzip;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.gateway.request.Replies;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/** Serves the {@link Site}. Reactor Netty does so without Spring, because half of a visitor's requests are for its files. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 3)
class SiteRoute implements NettyRouteProvider {
    private static final Logger log = LoggerFactory.getLogger(SiteRoute.class);

    private static final Pattern PATH = Pattern.compile(
            "(?:http://[^/]+)?/(?:web/bundle-(?<version>\\w+)/(?<bundled>[\\w/.]+)|web/(?<icon>[\\w-]+\\.svg))?(?:\\?.*)?");

    /** Only pictures may come from elsewhere, since an admin can give a product any address for one. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self' http: https:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            + "frame-ancestors 'none'; require-trusted-types-for 'script'";

    private static final String FOR_A_YEAR = "max-age=31536000, immutable";

    private final SiteSource source;

    SiteRoute(SiteSource source) {
        this.source = source;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(SiteRoute::isForTheSite, this::handle);
    }

    private static boolean isForTheSite(HttpServerRequest request) {
        return (request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD))
                && PATH.matcher(request.uri()).matches();
    }

    private Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Replies.addRequestId(request, response);
        return source.site()
                .onErrorMap(failure -> {
                    log.error("The pages cannot be built", failure);
                    return ErrorCode.INTERNAL_ERROR.exception();
                })
                .flatMap(site -> answer(site, request, response))
                .onErrorResume(ProblemException.class, refusal -> Replies.refuse(response, refusal));
    }

    private static Mono<Void> answer(Site site, HttpServerRequest request, HttpServerResponse response) {
        MatchResult path = PATH.matcher(request.uri()).results().findFirst().orElseThrow();
        if (path.group("bundled") != null) {
            // During an upgrade, the page may have come from a gateway with another version.
            String caching = site.version().equals(path.group("version")) ? FOR_A_YEAR : "no-store";
            return send(site.bundle().get(path.group("bundled")), caching, request, response);
        }
        if (path.group("icon") != null) {
            return send(site.icons().get(path.group("icon")), "no-cache", request, response);
        }
        response.header(HttpHeaderNames.CONTENT_SECURITY_POLICY, POLICY).header("Referrer-Policy", "no-referrer");
        return send(site.page(), "no-cache", request, response);
    }

    private static Mono<Void> send(
            Site.@Nullable File file, String caching, HttpServerRequest request, HttpServerResponse response) {
        if (file == null) {
            throw ErrorCode.NOT_FOUND.exception();
        }
        response.header(HttpHeaderNames.CACHE_CONTROL, caching)
                .header(HttpHeaderNames.ETAG, file.etag())
                .header(HttpHeaderNames.VARY, "Accept-Encoding");
        if (file.etag().equals(request.requestHeaders().get(HttpHeaderNames.IF_NONE_MATCH))) {
            return response.status(304).send();
        }
        byte[] body = file.plain();
        if (Gzip.isAcceptedBy(request.requestHeaders().get(HttpHeaderNames.ACCEPT_ENCODING, ""))) {
            body = file.gzipped();
            response.header(HttpHeaderNames.CONTENT_ENCODING, "gzip");
        }
        return response.header(HttpHeaderNames.CONTENT_TYPE, file.type())
                .header(HttpHeaderNames.CONTENT_LENGTH, Integer.toString(body.length))
                .header("X-Content-Type-Options", "nosniff")
                .sendObject(Unpooled.wrappedBuffer(body))
                .then();
    }
}
