package dev.stampede.cli.crowd;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Connection;
import dev.stampede.cli.http.Connections;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends the purchases of a schedule. Each connection takes the next purchase, waits until it is due, sends it until it
 * has an answer, and starts over. All of that happens on the connections' one thread, so nothing here needs a lock.
 */
public final class Crowd {
    /** At the usual {@code Retry-After} of a second, enough for a killed service to start again. */
    public static final int MAX_ATTEMPTS = 90;

    private static final int BOT_REPEATS = 100;
    private static final int WARM_UP_PURCHASES = 2000;

    /**
     * How the buyers behave.
     *
     * @param retry whether a purchase is sent again after a 429, a 503 or a broken connection
     * @param bots this many of the first purchases are from bots, who have the sale to themselves until they finish
     */
    public record Behaviour(PurchaseRequests requests, Schedule schedule, int connections, boolean retry, int bots) {}

    /** What the crowd saw, and what it cost to send. */
    public record Result(CrowdCounts tally, GeneratorUsage generator) {}

    private final Behaviour behaviour;
    private final Schedule schedule;
    private final History history;
    private final Terminal terminal;
    private final @Nullable Payers payers;
    private final CrowdCounts tally = new CrowdCounts();

    private CompletableFuture<Void> waveDone = new CompletableFuture<>();
    private long waveEnd;
    private long nextNumber;
    private int busyConnections;

    private Crowd(Behaviour behaviour, History history, Terminal terminal, @Nullable Payers payers) {
        this.behaviour = behaviour;
        this.schedule = behaviour.schedule();
        this.history = history;
        this.terminal = terminal;
        this.payers = payers;
    }

    /** Returns when every purchase has its answer. */
    public static Result send(Behaviour behaviour, History history, Terminal terminal, @Nullable Payers payers) {
        try (var connections =
                new Connections(behaviour.requests().url(), behaviour.connections(), Http.USUAL_TIMEOUT)) {
            // Ahead of the purchases, so that connecting is no part of their latency.
            connections.connectAll();
            var before = GeneratorUsage.Reading.of(connections);
            var crowd = new Crowd(behaviour, history, terminal, payers);
            connections.every(
                    Duration.ofMillis(500), () -> terminal.progress(() -> crowd.tally.progress(crowd.schedule)));
            crowd.sendWave(connections, behaviour.bots());
            crowd.sendWave(connections, crowd.schedule.purchases());
            return new Result(crowd.tally, GeneratorUsage.between(before, GeneratorUsage.Reading.of(connections)));
        } catch (CompletionException e) {
            throw e.getCause() instanceof Failure failure ? failure : e;
        }
    }

    /** Runs all of the code above against a {@link WarmUpServer}. It takes about a third of a second. */
    public static void warmUp() {
        var buyers = List.of(new Buyer("1", "token", Instant.MAX));
        try (var server = new WarmUpServer()) {
            var requests = new PurchaseRequests(server.url(), buyers, List.of("1"), Action.BUY);
            var schedule = Schedule.closedLoop(Duration.ofSeconds(1), WARM_UP_PURCHASES);
            send(new Behaviour(requests, schedule, 1, false, 0), new History(Duration.ZERO), Terminal.silent(), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends the purchases up to number {@code end}, and waits for their answers. */
    private void sendWave(Connections connections, long end) {
        var done = new CompletableFuture<Void>();
        connections.execute(() -> {
            waveDone = done;
            waveEnd = end;
            busyConnections = connections.all().size();
            connections.all().forEach(this::startNextPurchase);
        });
        done.join();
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
            if (behaviour.retry() && reply.worthRepeating() && attempts < MAX_ATTEMPTS) {
                if (tally.recordRetry(reply.code(), now) == 1) {
                    terminal.note("Repeating purchases that got: " + reply.describe());
                }
                connection.runAt(now + reply.retryAfter().toNanos(), () -> attempt(connection, n, dueAt, attempts + 1));
                return;
            }
            record(new Purchase(n, reply, attempts, dueAt, sentAt, now));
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
        connection.send(behaviour.requests().bytes(n), reply -> {
            try {
                onReply.accept(behaviour.requests().read(reply));
            } catch (RuntimeException e) {
                waveDone.completeExceptionally(e);
            }
        });
    }

    private void record(Purchase purchase) {
        Reply reply = purchase.reply();
        tally.record(purchase);
        behaviour.requests().addTo(history, purchase);
        if (payers != null && purchase.isAccepted()) {
            payers.addWinner(behaviour.requests().buyer(purchase.number()), reply.id());
        }
        // When every connection has used up its attempts the shop is gone, and the rest would take hours to say so.
        if (reply.worthRepeating() && tally.count(Purchase.UNKNOWN) >= behaviour.connections()) {
            long answered = tally.finished() - behaviour.connections();
            throw new Failure(
                    "the shop stopped answering after %,d purchases (%s)".formatted(answered, reply.describe()));
        }
    }
}
