package dev.stampede.cli.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.cli.fault.Fault.BadLink;
import dev.stampede.cli.fault.Fault.Effect;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class RelayTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

    @AutoClose
    private final Relay relay = new Relay();

    @AutoClose
    private final ServerSocket server = new ServerSocket(0, 10, LOOPBACK);

    RelayTest() throws IOException {}

    @Test
    void aCutHoldsBytesBackUntilItEnds() throws IOException {
        var cut = new BadLink("order", "redis", Effect.CUT);
        relay.add(cut);
        try (var caller = connect("order", "redis-2");
                var target = server.accept()) {
            send(caller, "late");
            assertSilent(target);
            relay.remove(cut);
            assertThat(receive(target, 4)).isEqualTo("late");
        }
    }

    @Test
    void aCutOfRepliesLetsTheRequestThrough() throws IOException {
        relay.add(new BadLink("order", "mysql", Effect.CUT_REPLIES));
        try (var caller = connect("order", "mysql");
                var target = server.accept()) {
            send(caller, "commit");
            assertThat(receive(target, 6)).isEqualTo("commit");
            send(target, "done");
            assertSilent(caller);
        }
    }

    @Test
    void aResetEndsTheConnectionAndLosesWhatWasHeldBack() throws IOException {
        relay.add(new BadLink("order", "mysql", Effect.CUT));
        try (var caller = connect("order", "mysql");
                var target = server.accept()) {
            send(caller, "lost");
            relay.add(new BadLink("order", "mysql", Effect.RESET));
            assertThat(target.getInputStream().readAllBytes()).isEmpty();
        }
    }

    @Test
    void aSlowLinkDelaysBytes() throws IOException {
        relay.add(new BadLink("order", "mysql", Effect.SLOW, 300));
        try (var caller = connect("order", "mysql");
                var target = server.accept()) {
            long start = System.nanoTime();
            send(caller, "slow");
            assertThat(receive(target, 4)).isEqualTo("slow");
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(Duration.ofMillis(300));
        }
    }

    @Test
    void onASharedPortAFaultHitsOnlyItsOwnCaller() throws IOException {
        relay.add(new BadLink("seckill", "redis", Effect.CUT));
        try (var seckill = connect(Relay.ANY_CALLER, "redis-1");
                var fromSeckill = server.accept();
                var order = connect(Relay.ANY_CALLER, "redis-1");
                var fromOrder = server.accept()) {
            send(seckill, command("HELLO", "3", "AUTH", "seckill", "secret"));
            send(order, command("AUTH", "order", "secret"));
            assertThat(receive(fromOrder, 2)).isEqualTo("*3");
            assertSilent(fromSeckill);
        }
    }

    @Test
    void redisProcessesAreRecognisedByTheirFirstMessages() {
        assertThat(callerOf(command("REPLCONF", "listening-port", "40001"))).isEqualTo("replica");
        assertThat(callerOf(command("AUTH", "default", "secret") + command("CLIENT", "SETNAME", "sentinel-1a-cmd")))
                .isEqualTo("sentinel");
        assertThat(callerOf("RCmb\0\0\0\0\0\1\1\2")).isEqualTo("redis-7");
        assertThat(callerOf(command("AUTH", "default", "secret"))).isEqualTo("unknown");
    }

    private static String callerOf(String message) {
        return RedisCallers.recognise(message.getBytes(UTF_8), Map.of(0x0102, "redis-7"))
                .orElse("unknown");
    }

    private static String command(String... words) {
        var text = new StringBuilder("*" + words.length + "\r\n");
        for (String word : words) {
            text.append("$" + word.length() + "\r\n" + word + "\r\n");
        }
        return text.toString();
    }

    private Socket connect(String caller, String target) throws IOException {
        return new Socket(LOOPBACK, relay.listen(caller, target, server.getLocalPort()));
    }

    private static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    private static String receive(Socket socket, int length) throws IOException {
        socket.setSoTimeout(20_000);
        return new String(socket.getInputStream().readNBytes(length), UTF_8);
    }

    private static void assertSilent(Socket socket) throws IOException {
        socket.setSoTimeout(200);
        assertThatThrownBy(() -> socket.getInputStream().read()).isInstanceOf(SocketTimeoutException.class);
    }
}
