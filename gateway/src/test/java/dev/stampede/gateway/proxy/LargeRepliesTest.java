package dev.stampede.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class LargeRepliesTest {

    private static final int LARGE = LargeReplies.LARGE_BYTES;

    @Test
    void callersWhoDoNotReadHoldOnlySoMuchMemoryAndSmallRepliesStillPass() {
        var replies = new LargeReplies(LARGE, Duration.ofHours(1));
        Disposable notReading = replies.write(reply(LARGE), _ -> Mono.never()).subscribe();

        assertThatThrownBy(replies.write(reply(LARGE), Mono::then)::block).hasMessageContaining("Too many large");
        assertThat(replies.write(reply(LARGE - 1), Mono::then).toFuture()).isCompleted();

        notReading.dispose();
        assertThat(replies.write(reply(LARGE), Mono::then).toFuture()).isCompleted();
    }

    @Test
    void aCallerWhoDoesNotReadIsCutOff() {
        var replies = new LargeReplies(LARGE, Duration.ofMillis(10));

        assertThatThrownBy(replies.write(reply(LARGE), _ -> Mono.never())::block)
                .hasCauseInstanceOf(TimeoutException.class);
        await().ignoreExceptions()
                .untilAsserted(() -> replies.write(reply(LARGE), Mono::then).block());
    }

    @Test
    void aReplyThatDeclaresItsLengthIsCountedBeforeItIsRead() {
        var replies = new LargeReplies(LARGE, Duration.ofHours(1));
        Disposable stillComing = replies.write(LARGE, Mono.never(), Mono::then).subscribe();

        assertThatThrownBy(replies.write(LARGE, Mono.never(), Mono::then)::block)
                .hasMessageContaining("Too many large");
        stillComing.dispose();
        assertThat(replies.write(LARGE, Mono.just(reply(LARGE)), Mono::then).toFuture())
                .isCompleted();
    }

    private static DataBuffer reply(int bytes) {
        return DefaultDataBufferFactory.sharedInstance.wrap(new byte[bytes]);
    }
}
