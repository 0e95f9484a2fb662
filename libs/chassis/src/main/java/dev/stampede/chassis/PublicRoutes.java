package dev.stampede.chassis;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.HttpMethod;
import org.springframework.security.web.servlet.util.matcher.PathPatternRequestMatcher;
import org.springframework.security.web.util.matcher.RequestMatcher;

/** The routes of a service that need no token, each as "METHOD /path/pattern". */
public record PublicRoutes(List<String> routes) {

    public static PublicRoutes of(String... routes) {
        return new PublicRoutes(List.of(routes));
    }

    Stream<RequestMatcher> matchers() {
        return routes.stream()
                .map(route -> route.split(" ", 2))
                .map(route -> PathPatternRequestMatcher.pathPattern(HttpMethod.valueOf(route[0]), route[1]));
    }
}
