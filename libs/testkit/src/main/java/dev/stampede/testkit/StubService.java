package dev.stampede.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** An HTTP server on loopback that plays one instance of another service. It records requests, and can misbehave. */
public final class StubService implements AutoCloseable {

    public record Request(String method, String uri, Headers headers, String body) {}

    /** The body is sent as JSON. */
    public record Response(int status, String body) {}

    private final List<Request> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server;
    private volatile Function<Request, Response> handler = _ -> new Response(200, "{}");
    private volatile CompletableFuture<Boolean> resumed = CompletableFuture.completedFuture(true);
    private volatile CompletableFuture<Boolean> bodyResumed = CompletableFuture.completedFuture(true);

    public StubService() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 200);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::handle);
        server.start();
    }

    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    /** The address of a stub that has stopped, so it refuses connections as a dead instance does. */
    public static URI deadAddress() {
        try (var stub = new StubService()) {
            return stub.address();
        }
    }

    public void answer(int status, String body) {
        answer(_ -> new Response(status, body));
    }

    public void answer(Function<Request, Response> handler) {
        this.handler = handler;
    }

    /** Requests still arrive, but get no answer until {@link #resume}. */
    public void freeze() {
        resumed = new CompletableFuture<>();
    }

    /** Answers get their headers, but no body until {@link #resume}. */
    public void freezeAfterHeaders() {
        bodyResumed = new CompletableFuture<>();
    }

    public void resume() {
        resumed.complete(true);
        bodyResumed.complete(true);
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    /** Resumes, and forgets the requests so far. */
    public void reset() {
        resume();
        requests.clear();
    }

    @Override
    public void close() {
        resume();
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().toString(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            resumed.join();
            Response response = handler.apply(request);
            byte[] body = response.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(response.status(), body.length == 0 ? -1 : body.length);
            if (body.length > 0) {
                exchange.getResponseBody().flush();
                bodyResumed.join();
                exchange.getResponseBody().write(body);
            }
        }
    }
}
