package dev.stampede.cli.rush;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Buys in another sale twenty times a second, to show whether the rush slows it. */
final class OtherSale implements AutoCloseable {
    private final Queue<Long> millis = new ConcurrentLinkedQueue<>();
    private final AtomicInteger sent = new AtomicInteger();
    private final AtomicInteger failed = new AtomicInteger();
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final Http http;
    private final String saleId;
    private final List<String> tokens;

    OtherSale(URI url, String saleId, List<String> tokens) {
        this.http = new Http(url, 32);
        this.saleId = saleId;
        this.tokens = tokens;
        // Each purchase has its own thread, so that a slow one does not hide the wait of those after it.
        var _ = timer.scheduleAtFixedRate(() -> Thread.startVirtualThread(this::buy), 0, 50, TimeUnit.MILLISECONDS);
    }

    /** Of the purchases since the last call. */
    Latencies takeLatencies() {
        var latencies = Latencies.of(List.copyOf(millis));
        millis.clear();
        return latencies;
    }

    int failures() {
        return failed.get();
    }

    private void buy() {
        String token = tokens.get(sent.getAndIncrement() % tokens.size());
        long sentAt = System.nanoTime();
        Reply reply = RushDrill.purchase(http, saleId, token, UUID.randomUUID().toString());
        millis.add((System.nanoTime() - sentAt) / 1_000_000);
        if (!reply.succeeded()) {
            failed.incrementAndGet();
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
        http.close();
    }
}
