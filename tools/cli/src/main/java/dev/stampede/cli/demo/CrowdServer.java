package dev.stampede.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stampede.cli.demo.Problem.Cause;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Map;
import java.util.concurrent.Executors;
import tools.jackson.databind.json.JsonMapper;

/**
 * Answers {@code /api/admin/crowd} and {@code /api/admin/faults}. It knows no accounts: the gateway checks the admin's token, and proves that it has
 * done so with the service credential. This is the JDK's own HTTP server and not Spring, because it is nearly always
 * idle and should cost little memory.
 */
final class CrowdServer implements AutoCloseable {
    static final String CREDENTIAL_HEADER = "Stampede-Service-Credential";

    private static final String FAULTS = "/api/admin/faults/";
    private static final int MAX_BODY_BYTES = 64 * 1024;

    private final HttpServer server;
    private final byte[] credential;
    private final CrowdRunner runner;

    CrowdServer(InetSocketAddress address, String credential, CrowdRunner runner) throws IOException {
        this.credential = credential.getBytes(UTF_8);
        this.runner = runner;
        server = HttpServer.create(address, 0, "/", this::handle);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        runner.close();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        try {
            // The first two are where every service has them, so the launcher and the API page need no special case.
            switch (path.startsWith(FAULTS) ? FAULTS : path) {
                case "/actuator/health/readiness" -> send(exchange, 200, json(Map.of("status", "UP")));
                case "/v3/api-docs" -> send(exchange, 200, openApiDocument());
                case "/api/admin/crowd" -> handleCrowd(exchange);
                case FAULTS -> handleFault(exchange, path.substring(FAULTS.length()));
                default -> throw new Problem(404, "Not Found", "not_found", "There is no such route.");
            }
        } catch (Problem problem) {
            send(exchange, problem.body.status(), json(problem.body));
        } finally {
            exchange.close();
        }
    }

    private void requireGateway(HttpExchange exchange) {
        String offered = exchange.getRequestHeaders().getFirst(CREDENTIAL_HEADER);
        if (offered == null || !MessageDigest.isEqual(offered.getBytes(UTF_8), credential)) {
            var cause = new Cause("gateway_only", "Only the gateway may call this. Send the request to the shop.");
            throw new Problem(403, "Forbidden", "forbidden", cause);
        }
    }

    private void handleCrowd(HttpExchange exchange) throws IOException {
        requireGateway(exchange);
        switch (exchange.getRequestMethod()) {
            case "GET", "HEAD" -> send(exchange, 200, json(runner.latest()));
            case "POST" -> sendCrowd(exchange);
            default -> throw wrongMethod(exchange);
        }
    }

    private void handleFault(HttpExchange exchange, String name) throws IOException {
        requireGateway(exchange);
        if (!exchange.getRequestMethod().equals("POST")) {
            throw wrongMethod(exchange);
        }
        runner.inject(DemoFault.named(name));
        send(exchange, 202, json(runner.latest()));
    }

    private static Problem wrongMethod(HttpExchange exchange) {
        return new Problem(
                405,
                "Method Not Allowed",
                "invalid_request",
                "Method '" + exchange.getRequestMethod() + "' is not supported.");
    }

    private void sendCrowd(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY_BYTES);
        String type = exchange.getRequestHeaders().getFirst("Content-Type");
        if (type == null ? body.length > 0 : !type.matches("(?i)application/(.+\\+)?json\\s*(;.*)?")) {
            var cause = new Cause("wrong_content_type", "Send the body with \"Content-Type: application/json\".");
            throw new Problem(415, "Unsupported Media Type", "invalid_request", cause);
        }
        runner.start(NewCrowd.loadFlagsFor(body));
        send(exchange, 202, json(CrowdRun.STARTED));
    }

    private static byte[] openApiDocument() throws IOException {
        try (InputStream document = requireNonNull(CrowdServer.class.getResourceAsStream("/crowd-openapi.json"))) {
            return document.readAllBytes();
        }
    }

    private static byte[] json(Object value) {
        return JsonMapper.shared().writeValueAsBytes(value);
    }

    private static void send(HttpExchange exchange, int status, byte[] json) throws IOException {
        var headers = exchange.getResponseHeaders();
        headers.set("Content-Type", status < 400 ? "application/json" : "application/problem+json");
        headers.set("Cache-Control", "no-store");
        headers.set("X-Content-Type-Options", "nosniff");
        // Otherwise this server could close an idle connection just as the gateway uses it again.
        headers.set("Connection", "close");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, json.length);
            exchange.getResponseBody().write(json);
        }
    }
}
