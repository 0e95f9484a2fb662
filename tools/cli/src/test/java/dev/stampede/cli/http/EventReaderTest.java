package dev.stampede.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpResponseDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class EventReaderTest implements EventReader.Listener {

    private final List<String> heard = new ArrayList<>();
    private final EmbeddedChannel channel = new EmbeddedChannel(
            new HttpResponseDecoder(), new EventReader(reply -> heard.add("reply " + reply.status()), this));

    @Test
    void eventsMayBeCutAnywhereAndAHeartbeatIsNoEvent() {
        "HTTP/1.1 200 OK\r\n\r\nevent:sale\ndata:{}\n\n:\n\nevent:tickets\ndata:[]\n\n"
                .chars()
                .forEach(c -> channel.writeInbound(Unpooled.wrappedBuffer(new byte[] {(byte) c})));
        channel.finish();

        assertThat(heard).containsExactly("reply 200", "sale {}", "tickets []", "end 200 after 1 s");
    }

    @Test
    void aStreamThatBreaksIsAFailure() {
        channel.writeInbound(Unpooled.copiedBuffer("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", UTF_8));
        channel.finish();

        assertThat(heard).containsExactly("reply 200", "reply 0", "end 0 after 1 s");
    }

    @Test
    void aStreamThatIsNeverAnsweredIsAFailure() {
        channel.advanceTimeBy(1, TimeUnit.MINUTES);
        channel.runPendingTasks();

        assertThat(heard).containsExactly("reply 0", "end 0 after 1 s");
    }

    @Test
    void aRefusalEndsTheStreamWithItsWait() {
        channel.writeInbound(
                Unpooled.copiedBuffer("HTTP/1.1 503 No\r\nRetry-After: 15\r\nContent-Length: 2\r\n\r\n{}", UTF_8));

        assertThat(heard).containsExactly("reply 503", "end 503 after 15 s");
    }

    @Override
    public void onEvent(String name, String json) {
        heard.add(name + " " + json);
    }

    @Override
    public void onEnd(Reply reply) {
        heard.add("end " + reply.status() + " after " + reply.retryAfter().toSeconds() + " s");
    }
}
