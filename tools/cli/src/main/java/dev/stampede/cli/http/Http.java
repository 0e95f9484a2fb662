package dev.stampede.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.terminal.Failure;
import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Blocking requests to the gateway, over a pool of connections. Safe for many threads. */
public final class Http implements AutoCloseable {

    public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

    private static final long WAIT_STEP_MILLIS = 5000;

    private final URI url;
    private final Connections connections;
    private final Deque<Connection> idle;
    private final Semaphore idleCount;
    private final BiConsumer<String, Reply> observer;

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
        this.idle = new ConcurrentLinkedDeque<>(connections.all());
        this.idleCount = new Semaphore(connectionCount, true);
    }

    public URI url() {
        return url;
    }

    /** Otherwise each connection is made for its first request. */
    public void connectAll() {
        connections.connectAll();
    }

    /** Always gives a reply, also for a broken connection. A body is sent as JSON, or as CSV if it is a string. */
    public Reply send(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        byte[] request = encode(method, path, headers, body);
        var reply = new CompletableFuture<Reply>();
        awaitIdleConnection();
        Connection connection = idle.pop();
        try {
            connections.execute(() -> connection.send(request, reply::complete));
            Reply answer = await(reply);
            observer.accept(method + " " + path, answer);
            return answer;
        } finally {
            idle.push(connection);
            idleCount.release();
        }
    }

    /** Opens a stream of server-sent events on a connection of its own, and returns at once. Closing this ends it. */
    public void listen(String path, Map<String, String> headers, EventReader.Listener listener) {
        connections.listen(
                encode(HttpMethod.GET, path, headers, null),
                new EventReader(reply -> observer.accept("GET " + path, reply), listener));
    }

    /** Waits in steps, for the same reason as {@link #await}. */
    private void awaitIdleConnection() {
        try {
            while (!idleCount.tryAcquire(USUAL_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                // Every request under way ends, at the latest by its timeout.
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Failure("interrupted");
        }
    }

    /** Waits in steps. Before 25.0.3, Java can fail to wake a virtual thread from an endless wait (JDK-8369227). */
    private static Reply await(CompletableFuture<Reply> reply) {
        while (true) {
            try {
                return reply.get(WAIT_STEP_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                // The connection's own timeout ends a request that gets no reply.
            } catch (ExecutionException | InterruptedException e) {
                // A connection must not go back to the pool while its request is under way.
                Reply late = reply.join();
                Thread.currentThread().interrupt();
                return late;
            }
        }
    }

    private byte[] encode(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        String content = switch (body) {
            case null -> "";
            case String csv -> csv;
            default -> JsonMapper.shared().writeValueAsString(body);
        };
        // These headers refuse a value with a line break in it.
        var all = new DefaultHttpHeaders();
        all.add("Host", url.getRawAuthority()).addInt("Content-Length", content.getBytes(UTF_8).length);
        if (body != null) {
            all.add("Content-Type", body instanceof String ? "text/csv" : "application/json");
        }
        headers.forEach(all::add);
        var text = new StringBuilder(method.name() + " " + path + " HTTP/1.1\r\n");
        all.forEach(header -> text.append(header.getKey() + ": " + header.getValue() + "\r\n"));
        return text.append("\r\n").append(content).toString().getBytes(UTF_8);
    }

    @Override
    public void close() {
        connections.close();
    }
}
