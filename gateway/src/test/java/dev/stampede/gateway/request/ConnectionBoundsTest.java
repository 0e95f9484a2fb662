package dev.stampede.gateway.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class ConnectionBoundsTest {

    private static final int MAX = 64;
    private static final String ANSWERED = "HTTP/1.1 204 No Content";

    private final List<Socket> sockets = new ArrayList<>();
    private final AtomicInteger requests = new AtomicInteger();
    private final CompletableFuture<Void> slowReplies = new CompletableFuture<>();
    private final DisposableServer server = new ConnectionBounds(1L << 30, 2 * MAX)
            .apply(HttpServer.create().host("127.0.0.1").port(0).idleTimeout(Duration.ofHours(1)))
            .handle((request, response) -> {
                requests.incrementAndGet();
                Mono<Void> ready = request.uri().equals("/slow") ? Mono.fromFuture(slowReplies, true) : Mono.empty();
                return ready.then(response.status(204).send());
            })
            .bindNow();

    @AfterEach
    void closeAll() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
        server.disposeNow();
    }

    @Test
    void theBoundFollowsTheHeapAndTheLimitOfFiles() {
        assertThat(new ConnectionBounds(512L << 20, 1 << 20).maxStreams()).isEqualTo(24_576);
        assertThat(new ConnectionBounds(512L << 20, 20_000).maxStreams()).isEqualTo(14_250);
        assertThat(new ConnectionBounds(512L << 20, 1024).maxStreams()).isEqualTo(384);
    }

    @Test
    void whenIdleConnectionsHaveTakenTheRoomTheyAreClosedAndABusyOneIsKept() throws IOException {
        Socket busy = ask("/slow");
        var idle = new ArrayList<Socket>();
        // Not one more, or the server would begin to close each connection after its reply.
        for (int i = 1; i < MAX - MAX / 16; i++) {
            idle.add(ask("/"));
            assertThat(headOf(idle.getLast())).contains(ANSWERED).doesNotContain("connection: close");
        }
        assertThat(headOf(ask("/"))).contains(ANSWERED, "connection: close");

        Socket silent = connect();

        for (Socket socket : idle) {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        }
        assertThat(silent.getInputStream().read()).isEqualTo(-1);
        slowReplies.complete(null);
        assertThat(headOf(busy)).contains(ANSWERED);
    }

    @Test
    void aBurstPastTheBoundWaitsAndIsAnswered() throws IOException {
        for (int i = 0; i < 3 * MAX; i++) {
            ask("/slow");
        }
        await().until(() -> requests.get() >= MAX);
        assertThat(requests).hasValueLessThan(2 * MAX);

        slowReplies.complete(null);

        for (Socket socket : sockets) {
            assertThat(headOf(socket)).contains(ANSWERED);
        }
    }

    private Socket connect() throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout(30_000);
        sockets.add(socket);
        return socket;
    }

    private Socket ask(String path) throws IOException {
        Socket socket = connect();
        socket.getOutputStream().write(("GET " + path + " HTTP/1.1\r\nHost: shop\r\n\r\n").getBytes(UTF_8));
        return socket;
    }

    private static List<String> headOf(Socket socket) throws IOException {
        var reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        return reply.lines().takeWhile(line -> !line.isEmpty()).toList();
    }
}
