package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** A loopback proxy between one instance and one server. It sees every statement that arrives, and can misbehave. */
final class FaultProxy {

    private static final CompletableFuture<Void> FLOWING = CompletableFuture.completedFuture(null);

    private final ServerSocket listener;
    private final int serverPort;
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Queue<String> requests = new ConcurrentLinkedQueue<>();
    private final AtomicInteger heldReplies = new AtomicInteger();
    private volatile CompletableFuture<Void> thaw = FLOWING;
    private volatile CompletableFuture<Void> release = FLOWING;
    private volatile Predicate<String> holdAfter = _ -> false;
    private volatile boolean cut;

    FaultProxy(int serverPort) {
        this.serverPort = serverPort;
        try {
            listener = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Thread.ofPlatform().daemon().start(this::accept);
    }

    int port() {
        return listener.getLocalPort();
    }

    /** How many requests since the last {@link #forget} contain this text. */
    long count(String text) {
        return requests.stream().filter(mentions(text)).count();
    }

    void forget() {
        requests.clear();
    }

    /** The server carries out requests that contain this text, but their replies wait for {@link #restore}. */
    void holdRepliesTo(String text) {
        holdAfter = mentions(text);
        release = new CompletableFuture<>();
    }

    int heldReplies() {
        return heldReplies.get();
    }

    /** Like a stopped process: connections stay open, and nothing is answered. */
    void freeze() {
        thaw = new CompletableFuture<>();
    }

    /** Like a dead process: every connection is closed. */
    void cut() {
        cut = true;
        sockets.forEach(this::close);
    }

    void restore() {
        cut = false;
        thaw.complete(null);
        release.complete(null);
    }

    /** Up to the end of a word, so that "COMMIT" is not found in "READ COMMITTED", nor "id = 5" in "id = 50". */
    private static Predicate<String> mentions(String text) {
        return Pattern.compile(Pattern.quote(text) + "\\b").asPredicate();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                connect(listener.accept());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private void connect(Socket client) {
        var server = new Socket();
        sockets.addAll(List.of(client, server));
        var holdReply = new AtomicBoolean();
        try {
            server.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), serverPort));
        } catch (IOException _) {
            close(server); // The pumps then close the client.
        }
        pump(client, server, request -> {
            thaw.join();
            requests.add(request);
            holdReply.set(!release.isDone() && holdAfter.test(request));
        });
        pump(server, client, _ -> {
            if (holdReply.getAndSet(false)) {
                heldReplies.incrementAndGet();
                release.join();
                heldReplies.decrementAndGet();
            }
        });
    }

    private void pump(Socket from, Socket to, Consumer<String> beforeForwarding) {
        Thread.ofPlatform().daemon().start(() -> {
            var buffer = new byte[1 << 16];
            try {
                to.setTcpNoDelay(true);
                int length;
                while (!cut && (length = from.getInputStream().read(buffer)) > 0) {
                    beforeForwarding.accept(new String(buffer, 0, length, UTF_8).replaceAll("\\s+", " "));
                    to.getOutputStream().write(buffer, 0, length);
                }
            } catch (IOException _) {
                // One end has gone, and the other goes with it.
            }
            close(from);
            close(to);
        });
    }

    private void close(Socket socket) {
        sockets.remove(socket);
        try {
            socket.close();
        } catch (IOException _) {
            // It is closed either way.
        }
    }
}
