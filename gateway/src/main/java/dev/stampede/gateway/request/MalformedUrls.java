package dev.stampede.gateway.request;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServerRoutes;

/** Answers a malformed URL with a problem in JSON. Spring or Tomcat would answer with an empty body or a page of HTML. */
@Component
@Order(Ordered.LOWEST_PRECEDENCE)
class MalformedUrls implements NettyRouteProvider {
    /** No route and no id has an escaped slash, a control character or anything outside ASCII. */
    private static final Predicate<String> NAMES_NOTHING =
            Pattern.compile("(?i)%(2f|5c|[0189a-f].)|[^!-~]").asPredicate();

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(
                request -> faultIn(request.uri()) != null,
                (request, response) -> Replies.refuse(
                        response, requireNonNull(faultIn(request.uri())).asException()));
    }

    private static @Nullable Problem faultIn(String address) {
        try {
            String path = requireNonNullElse(new URI(address).getRawPath(), "");
            if (NAMES_NOTHING.test(path)) {
                return ErrorCode.UNKNOWN_ROUTE.problem(path);
            }
            // Netty reads each byte as one character, so a search for unencoded Chinese would find nothing.
            return CharMatcher.ascii().matchesAllOf(address)
                    ? null
                    : ErrorCode.BAD_ENCODING.problem("Its query has a character outside ASCII.");
        } catch (URISyntaxException e) {
            return ErrorCode.BAD_ENCODING.problem(e.getMessage());
        }
    }
}
