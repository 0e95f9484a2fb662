package dev.stampede.cli.crowd;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;

/**
 * Stands in for the shop, on one connection inside this process. The generator sends to it first, so that its own code
 * is compiled before it measures anything, and the shop meets no request before the real crowd.
 */
final class WarmUpServer implements AutoCloseable {
    private final ServerSocket socket;

    WarmUpServer() throws IOException {
        socket = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"));
        Thread.ofPlatform().daemon().start(this::serve);
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + socket.getLocalPort());
    }

    /** On loopback, one read is one whole request. */
    private void serve() {
        byte[] accepted = reply("202 Accepted", "{\"id\":\"1\"}");
        byte[] soldOut = reply("409 Conflict", "{\"code\":\"sold_out\"}");
        byte[] request = new byte[8192];
        try (Socket connection = socket.accept()) {
            for (int n = 0; connection.getInputStream().read(request) > 0; n++) {
                connection.getOutputStream().write(n % 4 == 0 ? accepted : soldOut);
            }
        } catch (IOException closed) {
            // The warm-up is over.
        }
    }

    private static byte[] reply(String status, String json) {
        return ("HTTP/1.1 " + status + "\r\ncontent-length: " + json.length() + "\r\n\r\n" + json).getBytes(ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
