package dev.stampede.cli.rush;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** Winners who ask for their payment codes, and ask again as {@code Retry-After} says. */
final class CodeRequests {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /**
     * What the winners met.
     *
     * @param withoutCode how many ended with no code, by their last reply
     */
    record Result(int codes, double seconds, Latencies refusals, Map<String, Long> withoutCode) {
        double perSecond() {
            return codes / seconds;
        }
    }

    private final Queue<Long> refusalMillis = new ConcurrentLinkedQueue<>();
    private final Instant giveUpAt = Instant.now().plus(PATIENCE);
    private final Http http;

    private CodeRequests(Http http) {
        this.http = http;
    }

    /** Each of the {@code atOnce} callers has a connection of its own. */
    static Result send(URI url, List<Winner> winners, int atOnce) {
        try (var http = new Http(url, atOnce)) {
            // Like a winner's browser, which is still connected from the purchase.
            http.connectAll();
            var requests = new CodeRequests(http);
            long start = System.nanoTime();
            List<Reply> lastReplies = Concurrently.map(winners, atOnce, requests::askUntilAnswered);
            double seconds = (System.nanoTime() - start) / 1e9;
            var withoutCode = lastReplies.stream()
                    .filter(reply -> !reply.succeeded())
                    .collect(Collectors.groupingBy(Reply::describe, Collectors.counting()));
            int codes = (int) lastReplies.stream().filter(Reply::succeeded).count();
            return new Result(codes, seconds, Latencies.of(requests.refusalMillis), withoutCode);
        }
    }

    private Reply askUntilAnswered(Winner winner) {
        while (true) {
            long sentAt = System.nanoTime();
            Reply reply = http.send(
                    HttpMethod.POST,
                    "/api/orders/" + winner.orderId() + "/payment",
                    Map.of("Authorization", "Bearer " + winner.token()),
                    null);
            if (!reply.worthRepeating() || Instant.now().isAfter(giveUpAt)) {
                return reply;
            }
            refusalMillis.add((System.nanoTime() - sentAt) / 1_000_000);
            LockSupport.parkNanos(reply.retryAfter().toNanos());
        }
    }
}
