package dev.stampede.gateway.reads;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadQueueTest {

    private final List<CompletableFuture<String>> sent = new ArrayList<>();
    private final ReadQueue<String> queue = new ReadQueue<>(_ -> {
        sent.add(new CompletableFuture<>());
        return sent.getLast();
    });

    @Test
    void callersShareTheNextReadAndNeverOneThatHasBegun() {
        var first = queue.submit(Read.ofSale(1));
        var later =
                Stream.generate(() -> queue.submit(Read.ofSale(1))).limit(100).toList();
        assertThat(sent).hasSize(1);

        sent.getFirst().complete("5 left");
        assertThat(first).isCompletedWithValue("5 left");
        assertThat(later).noneMatch(CompletableFuture::isDone);

        sent.getLast().complete("4 left");
        assertThat(later).extracting(CompletableFuture::join).containsOnly("4 left");
        assertThat(sent).hasSize(2);
    }

    @Test
    void aReadThatFailsWhileOthersSucceedFailsAlone() {
        var replies = LongStream.range(0, 6)
                .mapToObj(id -> queue.submit(Read.ofSale(id)))
                .toList();

        sent.get(1).complete("fine");
        sent.getFirst().completeExceptionally(new IOException("too slow"));
        sent.getLast().complete("also fine");

        assertThat(replies.getFirst()).isCompletedExceptionally();
        assertThat(replies.getLast()).isCompletedWithValue("also fine");
    }

    @Test
    void onlyAFewReadsAreInFlightAndThoseThatWaitFailWithThem() {
        var replies = LongStream.range(0, 10)
                .mapToObj(id -> queue.submit(Read.ofSale(id)))
                .toList();
        assertThat(sent).hasSize(ReadQueue.MAX_IN_FLIGHT);

        sent.getFirst().completeExceptionally(new IOException("no answer"));

        assertThat(replies.subList(ReadQueue.MAX_IN_FLIGHT, 10)).allMatch(CompletableFuture::isCompletedExceptionally);
        var next = queue.submit(Read.ofSale(0));
        sent.getLast().complete("back");
        assertThat(next).isCompletedWithValue("back");
    }
}
