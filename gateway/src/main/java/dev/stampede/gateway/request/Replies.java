package dev.stampede.gateway.request;

import dev.stampede.common.api.Json;
import dev.stampede.common.api.RequestId;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import org.springframework.http.MediaType;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;

/** Writes replies for the routes that Reactor Netty serves without Spring. */
public final class Replies {

    private Replies() {}

    public static void addRequestId(HttpServerRequest request, HttpServerResponse response) {
        response.header(
                RequestId.HEADER, RequestId.givenOrNew(request.requestHeaders().get(RequestId.HEADER)));
    }

    public static Mono<Void> refuse(HttpServerResponse response, ProblemException refusal) {
        Problem problem = refusal.problem();
        Meters.refusal(problem.code());
        refusal.getHeaders().forEach(response.responseHeaders()::set);
        return response.status(problem.status())
                .header(HttpHeaderNames.CONTENT_TYPE, MediaType.APPLICATION_PROBLEM_JSON_VALUE)
                .sendObject(Unpooled.wrappedBuffer(Json.writeBytes(problem)))
                .then();
    }
}
