package dev.stampede.cli.drill;

import static io.netty.handler.codec.http.HttpMethod.POST;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.throwaway.Waiting;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Buyers who buy, pay and cancel until they are stopped, and repeat each request until it has an answer. The seed
 * decides who does what; it cannot decide how their requests interleave.
 */
final class Buyers implements AutoCloseable {
    private static final int THREADS = 12;
    private static final int MAX_FOLLOW_UPS = 24;
    private static final Duration BETWEEN_PURCHASES = Duration.ofMillis(100);
    private static final Duration BETWEEN_TRIES = Duration.ofMillis(250);
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);

    /** A ticket that was lost never gets its order. */
    private static final int TRIES_TO_FIND_AN_ORDER = 40;

    private record Attempt(Instant sentAt, Reply reply) {}

    private final BuyerHistory history;
    private final Http http;
    private final List<String> tokens;
    private final String largeSale;
    private final String smallSale;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Semaphore followUps = new Semaphore(MAX_FOLLOW_UPS);
    private volatile boolean stopping;

    /** Three in four purchases go to the large sale, which never sells out. In the small one, most winners cancel. */
    Buyers(URI url, List<String> tokens, String largeSale, String smallSale, BuyerHistory history, Random seeds) {
        this.http = new Http(url, 64);
        this.tokens = tokens;
        this.largeSale = largeSale;
        this.smallSale = smallSale;
        this.history = history;
        seeds.longs(THREADS).forEach(seed -> threads.execute(() -> shop(new Random(seed))));
    }

    /** Returns once buying has been going on for a moment. */
    void awaitPurchases() throws InterruptedException {
        long target = history.purchases() + 100;
        Waiting.until("purchases to go through", () -> history.purchases() >= target);
    }

    /** A cart service that has just started may give a 503 for being slow, which proves nothing. */
    void expectCartsToRefuse() {
        var replies = Stream.generate(() ->
                        once("/api/cart/items", tokens.getFirst(), "none", Map.of("productId", "1", "quantity", 1)))
                .limit(5)
                .toList();
        if (replies.stream().anyMatch(Reply::succeeded)
                || !replies.getLast().describe().contains("no room")) {
            history.unexpectedReplies.add("a cart was not refused for want of room: "
                    + replies.getLast().describe());
        }
    }

    /** Returns when every request that was under way has its answer. */
    @Override
    public void close() {
        stopping = true;
        threads.close();
        followUps.acquireUninterruptibly(MAX_FOLLOW_UPS);
        http.close();
    }

    private void shop(Random random) {
        while (!stopping) {
            String token = tokens.get(random.nextInt(tokens.size()));
            String sale = random.nextInt(4) == 0 ? smallSale : largeSale;
            int percentile = random.nextInt(100);
            Attempt last = retryUntilAnswered(
                    "/api/sales/" + sale + "/purchases", token, Long.toString(random.nextLong()), null);
            Reply reply = last.reply();
            if (reply.status() == 202) {
                String ticket = reply.body().required("id").asString();
                history.tickets.put(ticket, last.sentAt());
                if (sale.equals(largeSale)) {
                    history.sold();
                }
                if (percentile < 3) {
                    inBackground(() -> pay(ticket, token));
                } else if (percentile < (sale.equals(smallSale) ? 95 : 6)) {
                    inBackground(() -> cancel(ticket, token));
                }
            } else if (sale.equals(largeSale)
                    || !List.of("sold_out", "limit_reached").contains(reply.code())) {
                history.unexpectedReplies.add("a purchase got " + reply.describe());
            }
            LockSupport.parkNanos(BETWEEN_PURCHASES.toNanos());
        }
    }

    private void pay(String order, String token) {
        history.paymentRequested.add(order);
        postWhenStored("/api/orders/" + order + "/payment", token).ifPresent(offer -> {
            var code = Map.of("codeUrl", offer.body().required("codeUrl"));
            if (retryUntilAnswered("/sandbox/pay", token, "none", code).reply().succeeded()) {
                history.paid.add(order);
            }
        });
    }

    private void cancel(String order, String token) {
        postWhenStored("/api/orders/" + order + "/cancel", token).ifPresent(_ -> history.cancelled.add(order));
    }

    private void inBackground(Runnable followUp) {
        if (!stopping && followUps.tryAcquire()) {
            Thread.startVirtualThread(() -> {
                try {
                    followUp.run();
                } finally {
                    followUps.release();
                }
            });
        }
    }

    private Optional<Reply> postWhenStored(String path, String token) {
        for (int tries = 0; tries < TRIES_TO_FIND_AN_ORDER && !stopping; tries++) {
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
            Reply reply = retryUntilAnswered(path, token, "none", null).reply();
            if (reply.succeeded()) {
                return Optional.of(reply);
            }
            if (reply.status() != 404) {
                history.unexpectedReplies.add("paying or cancelling got " + reply.describe());
                break;
            }
        }
        return Optional.empty();
    }

    private Attempt retryUntilAnswered(String path, String token, String key, @Nullable Object body) {
        Instant giveUpAt = Instant.now().plus(LONGEST_OUTAGE);
        while (true) {
            Instant sentAt = Instant.now();
            long start = System.nanoTime();
            Reply reply = once(path, token, key, body);
            history.answered(System.nanoTime() - start);
            if (reply.worthRepeating()) {
                history.failed(reply.describe());
                history.failedPurchases.addAndGet(path.endsWith("/purchases") ? 1 : 0);
            }
            if (!reply.worthRepeating() || Instant.now().isAfter(giveUpAt)) {
                return new Attempt(sentAt, reply);
            }
            LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        }
    }

    private Reply once(String path, String token, String key, @Nullable Object body) {
        var headers = Map.of("Authorization", "Bearer " + token, "Idempotency-Key", key);
        return http.send(POST, path, headers, body);
    }
}
