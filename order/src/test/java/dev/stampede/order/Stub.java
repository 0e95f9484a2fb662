package dev.stampede.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.stampede.common.api.Json;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * A small HTTP server on loopback that stands in for another service, and remembers what it was sent. It uses a plain
 * socket because the JDK's HttpServer changes the letter case of headers, and WeChat Pay's SDK then finds no signature.
 */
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

        String toHttp() {
            var head = new StringBuilder("HTTP/1.1 " + status + " Stub\r\n");
            headers.forEach((name, value) -> head.append(name + ": " + value + "\r\n"));
            return head + "Connection: close\r\nContent-Type: application/json\r\nContent-Length: "
                    + body.getBytes(UTF_8).length + "\r\n\r\n" + body;
        }
    }

    private final Queue<Request> requests = new ConcurrentLinkedQueue<>();
    private final ServerSocket server;
    private volatile boolean failing;

    Stub() {
        try {
            server = new ServerSocket(0, 1000, InetAddress.ofLiteral("127.0.0.1"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread.ofPlatform().daemon().start(this::acceptConnections);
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
        return requests.stream()
                .filter(request -> request.path().equals(path) && request.answered())
                .map(Request::body)
                .toList();
    }

    String address() {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    private void acceptConnections() {
        try {
            while (true) {
                Socket socket = server.accept();
                Thread.startVirtualThread(() -> serveOneRequest(socket));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void serveOneRequest(Socket socket) {
        try (socket) {
            Request request = readRequest(new BufferedInputStream(socket.getInputStream()));
            requests.add(request);
            Reply reply = request.answered() ? answer(request) : Reply.UNAVAILABLE;
            if (!reply.equals(Reply.LOST)) {
                socket.getOutputStream().write(reply.toHttp().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Request readRequest(InputStream in) throws IOException {
        List<String> start = Splitter.on(' ').splitToList(readLine(in));
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
            int colon = line.indexOf(':');
            headers.put(line.substring(0, colon), line.substring(colon + 1).strip());
        }
        var body = new ByteArrayOutputStream();
        if (headers.containsKey("Transfer-Encoding")) {
            int chunkSize;
            do {
                chunkSize = Integer.parseInt(readLine(in), 16);
                body.write(in.readNBytes(chunkSize));
                readLine(in);
            } while (chunkSize > 0);
        } else {
            body.write(in.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0"))));
        }
        return new Request(start.get(0), URI.create(start.get(1)).getPath(), body.toString(UTF_8), !failing);
    }

    private static String readLine(InputStream in) throws IOException {
        var line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("The request ends in the middle of a line");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }
}
