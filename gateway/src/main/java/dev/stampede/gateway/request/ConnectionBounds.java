package dev.stampede.gateway.request;

import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServer;

/** Bounds the number of open connections. */
@Component
class ConnectionBounds implements NettyServerCustomizer {
    /** A connection beyond this number is closed at once. */
    private static final int MAX_CONNECTIONS = 20_000;

    @Override
    public HttpServer apply(HttpServer server) {
        return server.maxConnections(MAX_CONNECTIONS);
    }
}
