package dev.stampede.cli.crowd;

import dev.stampede.cli.http.Connection;
import dev.stampede.cli.http.Connections;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/**
 * Sends the purchases of a schedule. Each connection takes the next purchase, waits until it is due, sends it until it
 * has an answer, and starts over. All of that happens on the connections' one thread, so nothing here needs a lock.
 */
public final class Crowd {
    private static final int BOT_REPEATS = 100;
    private static final int WARM_UP_PURCHASES = 2000;

    /**
     * How the buyers behave.
     *
     * @param retry whether a purchase is sent again after a 429, a 503 or a broken connection
     * @param bots this many of the first purchases are from bots, who have the sale to themselves until they finish
     */
    public record Behaviour(int connections, boolean retry, int bots) {}

    /** What the crowd saw, and what it cost to send. */
    public record Result(Tally tally, GeneratorUsage generator) {}

    private final PurchaseRequests requests;
    private final Schedule schedule;
    private final Behaviour behaviour;
    private final Terminal terminal;
    private final Consumer<Purchase> onFinished;
    private final Tally tally = new Tally();
    private final ProgressLine progress;

    private CompletableFuture<Void> waveDone = new CompletableFuture<>();
    private long waveEnd;
    private long nextNumber;
    private int busyConnections;

    private Crowd(
            PurchaseRequests requests,
            Schedule schedule,
            Behaviour behaviour,
            Terminal terminal,
            Consumer<Purchase> onFinished) {
        this.requests = requests;
        this.schedule = schedule;
        this.behaviour = behaviour;
        this.terminal = terminal;
        this.onFinished = onFinished;
        this.progress = new ProgressLine(tally, schedule);
    }

    /** Returns when every purchase has its answer. {@code onFinished} gets one at a time, and must not block. */
    public static Result send(
            PurchaseRequests requests,
            Schedule schedule,
            Behaviour behaviour,
            Terminal terminal,
            Consumer<Purchase> onFinished) {
        try (var connections = new Connections(requests.url(), behaviour.connections(), Http.USUAL_TIMEOUT)) {
            // Ahead of the purchases, so that connecting is no part of their latency.
            connections.connectAll();
            var before = GeneratorUsage.Reading.of(connections);
            var crowd = new Crowd(requests, schedule, behaviour, terminal, onFinished);
            connections.every(Duration.ofMillis(500), () -> terminal.progress(crowd.progress::next));
            crowd.sendWave(connections, behaviour.bots());
            crowd.sendWave(connections, schedule.purchases());
            return new Result(crowd.tally, GeneratorUsage.between(before, GeneratorUsage.Reading.of(connections)));
        } catch (CompletionException e) {
            throw e.getCause() instanceof Failure failure ? failure : e;
        }
    }

    /** Runs all of the code above against a {@link WarmUpServer}. It takes about a third of a second. */
    public static void warmUp() {
        var buyers = List.of(new Buyer("1", "token", Instant.MAX));
        try (var server = new WarmUpServer()) {
            var _ = send(
                    PurchaseRequests.toBuy(server.url(), buyers, List.of("1")),
                    Schedule.closedLoop(Duration.ofSeconds(1), WARM_UP_PURCHASES),
                    new Behaviour(1, false, 0),
                    Terminal.silent(),
                    Purchase::ticketId);
        }
    }

    /** Sends the purchases up to number {@code end}, and waits for their answers. */
    private void sendWave(Connections connections, long end) {
        connections
                .call(() -> {
                    waveDone = new CompletableFuture<>();
                    waveEnd = end;
                    busyConnections = connections.all().size();
                    connections.all().forEach(this::startNextPurchase);
                    return waveDone;
                })
                .join();
    }

    private void startNextPurchase(Connection connection) {
        long now = System.nanoTime();
        if (nextNumber == waveEnd || schedule.isOver(now - tally.startNanos())) {
            if (--busyConnections == 0) {
                waveDone.complete(null);
            }
            return;
        }
        long n = nextNumber++;
        // Latency counts from when the purchase was due. Counting from when it was sent would hide a stall from
        // all but the few requests caught in it ("coordinated omission").
        long dueAt = schedule.isOpenLoop() ? tally.startNanos() + schedule.nanosUntilDue(n) : now;
        connection.runAt(dueAt, () -> attempt(connection, n, dueAt, 1));
    }

    private void attempt(Connection connection, long n, long dueAt, int attempts) {
        long sentAt = System.nanoTime();
        send(connection, n, reply -> {
            long now = System.nanoTime();
            if (behaviour.retry() && reply.worthRepeating() && attempts < Http.MAX_ATTEMPTS) {
                if (tally.recordRetry(reply.code(), now) == 1) {
                    terminal.note("Repeating purchases that got: " + reply.describe());
                }
                connection.runAt(now + reply.retryAfter().toNanos(), () -> attempt(connection, n, dueAt, attempts + 1));
                return;
            }
            record(new Purchase(requests.saleId(n), requests.buyer(n), reply, attempts, dueAt, sentAt, now));
            repeatAsBot(connection, n, n < behaviour.bots() ? BOT_REPEATS : 0);
        });
    }

    // A bot heeds no answer, not even a 429.
    private void repeatAsBot(Connection connection, long n, int repeatsLeft) {
        if (repeatsLeft == 0) {
            startNextPurchase(connection);
            return;
        }
        send(connection, n, reply -> {
            tally.recordBotRepeat(reply.status() == 202 ? Purchase.ACCEPTED : reply.code());
            repeatAsBot(connection, n, repeatsLeft - 1);
        });
    }

    /** An exception in {@code onReply} ends the crowd. Netty would take it for a broken connection. */
    private void send(Connection connection, long n, Consumer<Reply> onReply) {
        if (waveDone.isDone()) {
            return;
        }
        connection.send(requests.bytes(n), reply -> {
            try {
                onReply.accept(reply);
            } catch (RuntimeException e) {
                waveDone.completeExceptionally(e);
            }
        });
    }

    private void record(Purchase purchase) {
        tally.record(purchase);
        progress.record(purchase);
        onFinished.accept(purchase);
        // When every connection has used up its attempts the shop is gone, and the rest would take hours to say so.
        if (purchase.isUndecided() && tally.count(Purchase.UNKNOWN) >= behaviour.connections()) {
            throw new Failure("the shop stopped answering after %,d purchases (%s)"
                    .formatted(
                            tally.finished() - behaviour.connections(),
                            purchase.reply().describe()));
        }
    }
}
