package dev.stampede.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.wechat.pay.java.core.notification.RequestParam;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;

/** A merchant's callback route, on loopback. */
final class Receiver implements AutoCloseable {

    final List<RequestParam> received = new CopyOnWriteArrayList<>();
    volatile int status = 204;

    private final HttpServer server;
    private volatile CompletableFuture<Boolean> gate = CompletableFuture.completedFuture(true);

    Receiver() {
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 200, "/", this::receive);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(Thread::startVirtualThread);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/notify";
    }

    /** Leaves callbacks unanswered until {@link #release}. */
    void hold() {
        gate = new CompletableFuture<>();
    }

    void release() {
        gate.complete(true);
    }

    void awaitCount(int count) {
        await().untilAsserted(() -> assertThat(received).hasSize(count));
    }

    @Override
    public void close() {
        release();
        server.stop(0);
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            var headers = exchange.getRequestHeaders();
            int answer = status;
            received.add(new RequestParam.Builder()
                    .serialNumber(headers.getFirst("Wechatpay-Serial"))
                    .timestamp(headers.getFirst("Wechatpay-Timestamp"))
                    .nonce(headers.getFirst("Wechatpay-Nonce"))
                    .signature(headers.getFirst("Wechatpay-Signature"))
                    .signType(headers.getFirst("Wechatpay-Signature-Type"))
                    .body(new String(exchange.getRequestBody().readAllBytes(), UTF_8))
                    .build());
            gate.join();
            exchange.sendResponseHeaders(answer, -1);
        }
    }
}
