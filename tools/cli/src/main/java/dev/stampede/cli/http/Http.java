package dev.stampede.cli.http;

import dev.stampede.cli.terminal.Failure;
import io.netty.handler.codec.http.HttpMethod;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Requests to one server, over a pool of connections. Safe for many threads. */
public final class Http implements AutoCloseable {

    public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

    private static final long WAIT_STEP_MILLIS = 5000;

    @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes it.
    private record Unsent(byte[] request, CompletableFuture<Reply> reply) {}

    private final URI url;
    private final Connections connections;
    private final BiConsumer<String, Reply> observer;
    private volatile boolean isClosed;

    // Only the connections' thread uses these two.
    private final Deque<Connection> idle;
    private final Queue<Unsent> unsent = new ArrayDeque<>();

    public Http(URI url, int connectionCount) {
        this(url, connectionCount, USUAL_TIMEOUT);
    }

    public Http(URI url, int connectionCount, Duration timeout) {
        this(url, connectionCount, timeout, (_, _) -> {});
    }

    /** {@code observer} is told of each reply, with its request's method and path. */
    public Http(URI url, int connectionCount, Duration timeout, BiConsumer<String, Reply> observer) {
        this.observer = observer;
        this.url = url;
        this.connections = new Connections(url, connectionCount, timeout);
        this.idle = new ArrayDeque<>(connections.all());
    }

    public URI url() {
        return url;
    }

    /** Otherwise each connection is made for its first request. */
    public void connectAll() {
        connections.connectAll();
    }

    /** Always gives a reply, also for a broken connection. {@link RequestBytes} says how a body is sent. */
    public Reply send(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        return await(sendAsync(method, path, headers, body));
    }

    /** The same without waiting. The future is completed on the connections' thread, so nothing that follows may block. */
    public CompletableFuture<Reply> sendAsync(
            HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        var request = new Unsent(RequestBytes.of(url, method, path, headers, body), new CompletableFuture<>());
        connections.execute(() -> {
            unsent.add(request);
            sendNext();
        });
        return request.reply().whenComplete((reply, _) -> observer.accept(method + " " + path, reply));
    }

    /** A future that is completed on the connections' thread, after that time. */
    public CompletableFuture<Void> after(Duration time) {
        var due = new CompletableFuture<Void>();
        connections.after(time, () -> due.complete(null));
        return due;
    }

    /** Opens a stream of server-sent events on a connection of its own, and returns at once. Closing this ends it. */
    public void listen(String path, Map<String, String> headers, EventReader.Listener listener) {
        connections.listen(
                RequestBytes.of(url, HttpMethod.GET, path, headers, null),
                new EventReader(reply -> observer.accept("GET " + path, reply), listener));
    }

    /** Runs when a request has come, and when a connection has become idle. */
    private void sendNext() {
        while (isClosed && !unsent.isEmpty()) {
            unsent.remove().reply().complete(Reply.of(new IOException("the load tool is stopping")));
        }
        if (idle.isEmpty() || unsent.isEmpty()) {
            return;
        }
        Connection connection = idle.pop();
        Unsent next = unsent.remove();
        connection.send(next.request(), reply -> {
            idle.push(connection);
            next.reply().complete(reply);
            sendNext();
        });
    }

    /** Waits in steps. Before 25.0.3, Java can fail to wake a virtual thread from an endless wait (JDK-8369227). */
    public static Reply await(CompletableFuture<Reply> reply) {
        while (true) {
            try {
                return reply.get(WAIT_STEP_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                // The connection's own timeout ends a request that gets no reply.
            } catch (ExecutionException e) {
                throw new IllegalStateException(e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Failure("interrupted");
            }
        }
    }

    @Override
    public void close() {
        // First, or each connection that is closed would connect again, for a request that is still unsent.
        isClosed = true;
        connections.close();
    }
}
