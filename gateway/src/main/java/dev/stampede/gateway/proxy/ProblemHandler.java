package dev.stampede.gateway.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.api.RequestId;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;

/** Gives the gateway's own errors the same shape as a service's. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class ProblemHandler implements WebExceptionHandler {

    private static final Logger log = LoggerFactory.getLogger(ProblemHandler.class);

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
        ServerHttpResponse response = exchange.getResponse();
        if (response.isCommitted()) {
            return Mono.error(failure);
        }
        ProblemException answer = failure instanceof ProblemException refusal
                ? refusal
                : explain(exchange.getRequest(), failure).asException();
        Problem problem = answer.problem();
        Meters.refusal(problem.code());
        response.setStatusCode(answer.getStatusCode());
        response.getHeaders().setContentType(MediaType.APPLICATION_PROBLEM_JSON);
        // The rate limiter has already set a more exact Retry-After.
        answer.getHeaders().forEach(response.getHeaders()::putIfAbsent);
        return response.writeWith(
                Mono.just(response.bufferFactory().wrap(Json.write(problem).getBytes(UTF_8))));
    }

    private static Problem explain(ServerHttpRequest request, Throwable failure) {
        if (failure instanceof ErrorResponse spring && spring.getStatusCode().is4xxClientError()) {
            return Problem.ofFramework(
                    spring.getStatusCode().value(),
                    "There is no route " + request.getMethod() + " " + request.getPath() + ". /docs lists them.");
        }
        log.error("Request {} failed", request.getHeaders().getFirst(RequestId.HEADER), failure);
        return ErrorCode.INTERNAL_ERROR.problem();
    }
}
