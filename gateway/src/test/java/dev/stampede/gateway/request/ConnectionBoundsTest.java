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
import org.junit.jupiter.api.Test;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

class ConnectionBoundsTest {

    @Test
    void theBoundFollowsTheHeapAndTheLimitOfFiles() {
        assertThat(new ConnectionBounds(512L << 20, 1 << 20).maxStreams()).isEqualTo(28_672);
        assertThat(new ConnectionBounds(512L << 20, 20_000).maxStreams()).isEqualTo(16_625);
        assertThat(new ConnectionBounds(512L << 20, 1024).maxStreams()).isEqualTo(448);
    }

    @Test
    void whenIdleConnectionsHaveTakenTheRoomEachNewCallerStillGetsAnAnswer() throws IOException {
        var bounds = new ConnectionBounds(1L << 30, 128);
        DisposableServer server = bounds.apply(
                        HttpServer.create().host("127.0.0.1").port(0))
                .handle((_, response) -> response.status(204).send())
                .bindNow();
        var sockets = new ArrayList<Socket>();
        try {
            for (int i = 0; i < 100; i++) {
                var socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
                sockets.add(socket);
                socket.getOutputStream().write("GET / HTTP/1.1\r\nHost: shop\r\n\r\n".getBytes(UTF_8));
                var reply = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                List<String> head =
                        reply.lines().takeWhile(line -> !line.isEmpty()).toList();

                assertThat(head).contains("HTTP/1.1 204 No Content");
                assertThat(head.contains("connection: close"))
                        .as("connection %d closes", i)
                        .isEqualTo(i >= 62);
                await().pollDelay(Duration.ZERO)
                        .pollInterval(Duration.ofMillis(1))
                        .until(() -> !bounds.isNearlyFull());
            }
        } finally {
            for (Socket socket : sockets) {
                socket.close();
            }
            server.disposeNow();
        }
    }
}
