package dev.stampede.cli.crowd;

import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.Shop;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Buyers who each follow a script in a thread of their own. Scripts that find no free thread wait in their order. */
public final class ScriptedCrowd implements AutoCloseable {
    private final Queue<Future<?>> scripts = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads;
    private final Http http;
    private final Retry retry;
    private final History history;
    private final CountDownLatch stop = new CountDownLatch(1);

    /** {@code atOnce} is the number of threads, and of connections. */
    public ScriptedCrowd(URI url, int atOnce, Retry retry, History history) {
        this.threads = Executors.newFixedThreadPool(atOnce, Thread.ofVirtual().factory());
        this.http = new Http(url, atOnce);
        this.retry = retry;
        this.history = history;
    }

    public Client clientOf(Buyer buyer) {
        return new Client(buyer.id(), buyer::token, http, retry, history, this::isStopping);
    }

    Client adminOf(Shop shop) {
        return new Client(Request.ADMIN, shop::adminToken, http, retry, history, this::isStopping);
    }

    /** Otherwise each connection is made for its first request. */
    public void connectAll() {
        http.connectAll();
    }

    public void start(Runnable script) {
        scripts.add(threads.submit(script));
    }

    /** For a script's loop: pauses, and then says whether the crowd still goes on. */
    public boolean goesOnAfter(long millis) {
        try {
            return !stop.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Returns when every script has ended, also those that scripts have started. */
    public void awaitScripts() {
        for (Future<?> script = scripts.poll(); script != null; script = scripts.poll()) {
            try {
                script.get();
            } catch (ExecutionException | InterruptedException e) {
                throw new IllegalStateException("A buyer's script failed: " + e.getCause(), e);
            }
        }
    }

    /** Ends the scripts' loops. */
    public void stop() {
        stop.countDown();
    }

    /** Also waits until every request that was under way has its answer. */
    public void finish() {
        stop();
        awaitScripts();
    }

    /** Does not wait for the buyers, whose shop may be broken. */
    @Override
    public void close() {
        stop();
        threads.shutdownNow();
        http.close();
    }

    private boolean isStopping() {
        return stop.getCount() == 0;
    }
}
