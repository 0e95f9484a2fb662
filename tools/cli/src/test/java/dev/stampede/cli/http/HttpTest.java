package dev.stampede.cli.http;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class HttpTest {
    private static final String SOLD_OUT = "HTTP/1.1 409 Conflict\r\nContent-Length: 19\r\n\r\n{\"code\":\"sold_out\"}";
    private static final String CHUNKED =
            "HTTP/1.1 409 Conflict\r\nTransfer-Encoding: chunked\r\n\r\n8\r\n{\"code\":\r\n8\r\n\"ended\"}\r\n0\r\n\r\n";

    @AutoClose
    private final ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());

    @AutoClose
    private final Http http =
            new Http(URI.create("http://127.0.0.1:" + server.getLocalPort()), 1, Duration.ofSeconds(1));

    HttpTest() throws IOException {}

    @Test
    void repliesAreReadRightHoweverTheyAreSplitOrRepeated() {
        var random = new Random(1);
        List<String> sent = new ArrayList<>();
        List<String> read = new ArrayList<>();
        var channel = new EmbeddedChannel();
        new ReplyReader((reply, _) -> read.add(reply.code() + reply.id())).addTo(channel.pipeline());

        for (int i = 0; i < 2000; i++) {
            String accepted =
                    "HTTP/1.1 202 Accepted\r\ncontent-length: 23\r\n\r\n{\"a\":{\"id\":1},\"id\":\"" + i % 10 + "\"}";
            int kind = random.nextInt(4);
            String text = List.of(SOLD_OUT, soldOutFromTheGateway(i), CHUNKED, accepted)
                    .get(kind);
            int cut = List.of(10, 45, 50, text.length(), text.length()).get(random.nextInt(5));
            sent.add(List.of("sold_out", "sold_out", "ended", "http_202" + i % 10)
                    .get(kind));
            for (String piece : List.of(text.substring(0, cut), text.substring(cut))) {
                if (!piece.isEmpty()) {
                    channel.writeInbound(Unpooled.copiedBuffer(piece, ISO_8859_1));
                }
            }
            assertThat(read).hasSameSizeAs(sent);
        }

        assertThat(read).isEqualTo(sent);
    }

    @Test
    void aRepeatedSoldOutIsReadOnceThoughItsRequestIdChanges() {
        List<Reply> read = new ArrayList<>();
        var channel = new EmbeddedChannel();
        new ReplyReader((reply, _) -> read.add(reply)).addTo(channel.pipeline());
        String anotherRefusal = soldOutFromTheGateway(3).replace("sold_out", "too_many");

        for (String text : List.of(soldOutFromTheGateway(1), soldOutFromTheGateway(2), anotherRefusal)) {
            channel.writeInbound(Unpooled.copiedBuffer(text, ISO_8859_1));
        }

        assertThat(read).extracting(Reply::code).containsExactly("sold_out", "sold_out", "too_many");
        assertThat(read.get(1)).isSameAs(read.get(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "HTTP/1.1 202 Accepted\r\nContent-Length: 50\r\n\r\n{\"id\":", "SSH-2.0\r\n"})
    void aLostOrBrokenReplyIsAConnectionErrorAndTheNextRequestConnectsAgain(String broken) {
        answerOnNewConnections(broken, SOLD_OUT);

        assertThat(get().code()).isEqualTo("connection_error");
        assertThat(get().code()).isEqualTo("sold_out");
    }

    @Test
    void aServerThatClosesAfterEachReplyCostsNoRequest() {
        String closing = SOLD_OUT.replace("Content-Length: 19", "Connection: close");
        answerOnNewConnections(closing, closing);

        assertThat(List.of(get().code(), get().code())).containsOnly("sold_out");
    }

    @Test
    void aSilentServerIsGivenUpOn() {
        assertThat(get().describe()).isEqualTo("no reply within 1 s");
    }

    @Test
    void aHeaderCannotAddAnother() {
        assertThatThrownBy(() -> http.send(GET, "/", Map.of("Authorization", "a\r\nHost: b"), null))
                .isInstanceOf(IllegalArgumentException.class);
    }

    private static String soldOutFromTheGateway(int requestId) {
        return SOLD_OUT.replace("Content-Length", "X-Request-Id: " + requestId + "\r\ncontent-length");
    }

    private Reply get() {
        return http.send(GET, "/", Map.of(), null);
    }

    private void answerOnNewConnections(String... replies) {
        Thread.startVirtualThread(() -> {
            for (String reply : replies) {
                try (Socket socket = server.accept()) {
                    var request = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
                    var _ = request.lines().filter(String::isEmpty).findFirst();
                    socket.getOutputStream().write(reply.getBytes(ISO_8859_1));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        });
    }
}
