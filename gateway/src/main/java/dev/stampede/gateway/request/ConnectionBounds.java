package dev.stampede.gateway.request;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServer;
import reactor.netty.http.server.HttpServerResponse;
import reactor.netty.http.server.HttpServerState;

/**
 * Bounds the open connections by this process's heap and its limit of open files. Event streams may take three quarters
 * of them, which leaves the rest for purchases, payments and refusals.
 */
@Component
public class ConnectionBounds implements NettyServerCustomizer {

    /** A gateway grows by about 10 KiB for each open event stream. */
    private static final long HEAP_PER_CONNECTION = 16 << 10;

    /** For the jars, the logs, and the connections to Redis and the services. */
    private static final long OTHER_FILES = 1000;

    private final int max;

    ConnectionBounds() {
        this(Runtime.getRuntime().maxMemory(), maxOpenFiles());
    }

    public ConnectionBounds(long heapBytes, long files) {
        max = (int) Math.min(heapBytes / HEAP_PER_CONNECTION, Math.max(files - OTHER_FILES, files / 2));
    }

    public int maxStreams() {
        return max - max / 4;
    }

    @Override
    public HttpServer apply(HttpServer server) {
        var open = new OpenConnections(max);
        return server.doOnBound(bound -> bound.channel().pipeline().addFirst(open))
                .childObserve((connection, state) -> {
                    // The last connections serve one request each, so that the next caller finds one free.
                    if (state == HttpServerState.REQUEST_RECEIVED && open.isNearlyFull()) {
                        ((HttpServerResponse) connection).keepAlive(false);
                    }
                });
    }

    private static long maxOpenFiles() {
        return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
                ? unix.getMaxFileDescriptorCount()
                : Integer.MAX_VALUE;
    }
}
