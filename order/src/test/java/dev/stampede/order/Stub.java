package dev.stampede.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stampede.common.api.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;

/** A small HTTP server on loopback that stands in for another service, and remembers what it was sent. */
public abstract class Stub {

    record Request(String method, String path, String body, boolean answered) {}

    record Reply(int status, Map<String, String> headers, String body) {

        /** The connection is closed with no response, so the caller cannot tell whether its request took effect. */
        static final Reply LOST = new Reply(0, Map.of(), "");

        static final Reply NO_CONTENT = new Reply(204, Map.of(), "");
        static final Reply UNAVAILABLE = new Reply(503, Map.of(), "{}");

        static Reply ok(Object json) {
            return new Reply(200, Map.of(), Json.write(json));
        }
    }

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final HttpServer server;
    private volatile boolean failing;

    Stub() {
        try {
            server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/", this::handle);
        server.start();
    }

    abstract Reply answer(Request request);

    /** Answers 503 to every request, until {@link #recover()}. */
    public void fail() {
        failing = true;
    }

    public void recover() {
        failing = false;
    }

    /** The bodies of the requests to that path, oldest first, without those that came while it was failing. */
    public List<String> bodiesAt(String path) {
        return bodies(path, true);
    }

    /** The bodies of the requests to that path that came while it was failing. */
    public List<String> refusedBodiesAt(String path) {
        return bodies(path, false);
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private List<String> bodies(String path, boolean answered) {
        return requests.stream()
                .filter(request -> request.path().equals(path) && request.answered() == answered)
                .map(Request::body)
                .toList();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            var request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                    !failing);
            requests.add(request);
            Reply reply = request.answered() ? answer(request) : Reply.UNAVAILABLE;
            if (reply.equals(Reply.LOST)) {
                return;
            }
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            reply.headers().forEach(exchange.getResponseHeaders()::set);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
