package dev.stampede.chassis;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.RequestId;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.MDC;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.web.filter.OncePerRequestFilter;

/** Puts a request's id into the logging context (MDC), so that each of its log lines shows it. */
@Order(Ordered.HIGHEST_PRECEDENCE)
class RequestIdFilter extends OncePerRequestFilter {
    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        String id = RequestId.given(request.getHeader(RequestId.HEADER));
        try (var _ = MDC.putCloseable(RequestId.IN_LOGS, requireNonNullElse(id, ""))) {
            chain.doFilter(request, response);
        }
    }
}
