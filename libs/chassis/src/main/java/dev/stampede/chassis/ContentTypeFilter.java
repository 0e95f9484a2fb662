package dev.stampede.chassis;

import static org.springframework.http.HttpHeaders.CONTENT_TYPE;
import static org.springframework.http.MediaType.APPLICATION_OCTET_STREAM_VALUE;

import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Replaces every {@code Content-Type} but JSON with "unknown bytes". Spring would otherwise parse multipart and form
 * bodies before it has chosen a route, and throw on a broken one or on a wildcard type. With this filter, a route that
 * needs JSON answers 415, and a route that takes no body ignores the header. An empty body counts as JSON, because
 * many clients give it the type of a form, and a route whose body is optional must serve them.
 */
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class ContentTypeFilter extends OncePerRequestFilter {

    /** The request attribute with the header as it was sent, for the routes that take a file. */
    static final String SENT_TYPE = "stampede.sentContentType";

    private static final MediaType ANY_JSON = new MediaType("application", "*+json");

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String type = request.getContentType();
        request.setAttribute(SENT_TYPE, type);
        chain.doFilter(
                type == null || isJson(type) ? request : new WithType(request, replacementFor(request)), response);
    }

    private static boolean isJson(String header) {
        try {
            MediaType type = MediaType.parseMediaType(header);
            return type.isConcrete() && (MediaType.APPLICATION_JSON.includes(type) || ANY_JSON.includes(type));
        } catch (InvalidMediaTypeException malformed) {
            return false;
        }
    }

    private static String replacementFor(HttpServletRequest request) {
        return request.getContentLengthLong() == 0 ? MediaType.APPLICATION_JSON_VALUE : APPLICATION_OCTET_STREAM_VALUE;
    }

    private static final class WithType extends HttpServletRequestWrapper {
        private final String type;

        WithType(HttpServletRequest request, String type) {
            super(request);
            this.type = type;
        }

        @Override
        public String getContentType() {
            return type;
        }

        @Override
        public @Nullable String getHeader(String name) {
            return CONTENT_TYPE.equalsIgnoreCase(name) ? getContentType() : super.getHeader(name);
        }

        @Override
        public Enumeration<String> getHeaders(String name) {
            return CONTENT_TYPE.equalsIgnoreCase(name)
                    ? Collections.enumeration(List.of(getContentType()))
                    : super.getHeaders(name);
        }
    }
}
