package dev.stampede.gateway.reads;

import dev.stampede.contracts.error.ProblemException;
import dev.stampede.gateway.request.Replies;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import org.springframework.boot.reactor.netty.NettyRouteProvider;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerRoutes;

/** Answers popular reads. Reactor Netty serves them directly, because Spring's request handling would cost ten times more. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE + 1)
class SharedReadRoute implements NettyRouteProvider {

    private final PopularReads popular;
    private final SharedReads reads;

    SharedReadRoute(PopularReads popular, SharedReads reads) {
        this.popular = popular;
        this.reads = reads;
    }

    @Override
    public HttpServerRoutes apply(HttpServerRoutes routes) {
        return routes.route(this::isShared, this::handle);
    }

    /** A browser that checks its copy of a picture takes the ordinary route, which can answer 304. */
    private boolean isShared(HttpServerRequest request) {
        return request.method().equals(HttpMethod.GET)
                && !request.requestHeaders().contains(HttpHeaderNames.IF_NONE_MATCH)
                && popular.contains(readOf(request));
    }

    private Mono<Void> handle(HttpServerRequest request, HttpServerResponse response) {
        Read read = readOf(request);
        Replies.addRequestId(request, response);
        return Mono.fromFuture(() -> reads.read(read), /* suppressCancel= */ true)
                .flatMap(reply -> {
                    popular.noteReply(read, reply.status(), reply.body().length);
                    response.responseHeaders().add(reply.headers());
                    return response.status(reply.status())
                            .sendObject(Unpooled.wrappedBuffer(reply.body()))
                            .then();
                })
                .onErrorResume(ProblemException.class, refusal -> Replies.refuse(response, refusal));
    }

    private static Read readOf(HttpServerRequest request) {
        return Read.of(request.uri(), request.requestHeaders().get(HttpHeaderNames.ACCEPT_ENCODING));
    }
}
