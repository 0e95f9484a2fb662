package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.netty.DisposableServer;

class CeilingTest {
    @Test
    void everyRequestIsAnsweredSoldOut() {
        DisposableServer server = CeilingCommand.listen(0);
        try (var http = new Http(URI.create("http://127.0.0.1:" + server.port()), 1)) {
            var replies = Stream.generate(() -> http.send(HttpMethod.POST, "/api/sales/1/purchases", Map.of(), null))
                    .limit(3);

            assertThat(replies.map(Reply::code)).containsExactly("sold_out", "sold_out", "sold_out");
        } finally {
            server.disposeNow();
        }
    }
}
