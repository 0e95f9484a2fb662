package dev.stampede.gateway.warmup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.net.Socket;

/**
 * Sends purchases to this gateway over a plain socket. A full HTTP client would cost more than the purchase does, and
 * the JIT compiler would spend the warm-up on the client's code.
 */
final class BuyerConnection implements AutoCloseable {
    private static final int TIMEOUT_MILLIS = 5000;
    private static final String LENGTH_HEADER = "content-length: ";

    private final Socket socket;
    private final BufferedReader replies;

    BuyerConnection(InetSocketAddress gateway) throws IOException {
        socket = new Socket(gateway.getAddress(), gateway.getPort());
        socket.setSoTimeout(TIMEOUT_MILLIS);
        // In this charset one character is one byte, which is what Content-Length counts.
        replies = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
    }

    /** Waits for the reply, and ignores it. */
    void purchase(long saleId, String authorization, String idempotencyKey, String body) throws IOException {
        String request = "POST /api/sales/" + saleId + "/purchases HTTP/1.1\r\n"
                + "Host: warm-up\r\n"
                + "Authorization: " + authorization + "\r\n"
                + "Idempotency-Key: " + idempotencyKey + "\r\n"
                + "Content-Length: " + body.length() + "\r\n\r\n"
                + body;
        socket.getOutputStream().write(request.getBytes(ISO_8859_1));

        long bodyLength = 0;
        for (String line = readLine(); !line.isEmpty(); line = readLine()) {
            if (line.regionMatches(true, 0, LENGTH_HEADER, 0, LENGTH_HEADER.length())) {
                bodyLength = Long.parseLong(line.substring(LENGTH_HEADER.length()));
            }
        }
        var _ = replies.skip(bodyLength);
    }

    private String readLine() throws IOException {
        String line = replies.readLine();
        if (line == null) {
            throw new EOFException("The gateway closed the connection");
        }
        return line;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
