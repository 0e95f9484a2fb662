package dev.stampede.cli.visitors;

import dev.stampede.cli.history.History;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.terminal.Waiting;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * A crowd of {@link Visitor}s. Each has a connection for their event stream. Their other
 * requests share pools of connections, as they would behind a proxy, or one process would run out of ports.
 */
public final class Visitors implements AutoCloseable {

    /**
     * What the visitors met with. A percentile of the lag is over the visitors, each with the worst that they saw.
     *
     * @param paymentFailures by order, why its winner could not pay, or ""
     * @param lastPaidAt when the last winner's page showed the payment; 0 if none did
     */
    public record Result(
            RequestCounts requests,
            long purchaseP99Millis,
            long stockLagP99Millis,
            Map<String, String> paymentFailures,
            long lastPaidAt) {}

    /** A join's answer waits for the sold-out lease, so about a quarter of two seconds' clicks are under way at once. */
    private static final int VISITORS_PER_CONNECTION = 4;

    /** The winners have a pool of their own, so that their slower requests hold up no click. */
    private static final int PAYMENT_CONNECTIONS = 1000;

    /** As in {@code web/src/lib/http.js}. A winner's request may wait long for its turn. */
    private static final Duration PAGES_TIMEOUT = Duration.ofSeconds(60);

    private static final int TRUE_STOCK_EVERY_MILLIS = 100;

    /** The last "sale" event that was parsed. All visitors get the same text, so it is parsed once. */
    private record Parsed(String json, ShownSale sale) {}

    private final ExecutorService background = Executors.newVirtualThreadPerTaskExecutor();
    private final RequestCounts requests = new RequestCounts();
    private final SaleTerms sale;
    private final History history;
    private final Http pages;
    private final Http payments;
    private final Http streams;
    private volatile @Nullable Parsed lastParsed;
    private volatile boolean hasLeft;

    /** How many visitors a process can play, if it may open so many files. */
    public static long mostWith(long files) {
        return Math.max(0, files - PAYMENT_CONNECTIONS - 200) * VISITORS_PER_CONNECTION / (VISITORS_PER_CONNECTION + 1);
    }

    public Visitors(URI url, int count, SaleTerms sale, History history) {
        this.sale = sale;
        this.history = history;
        pages = new Http(url, Math.max(count / VISITORS_PER_CONNECTION, 50), Http.USUAL_TIMEOUT, this::count);
        payments = new Http(url, PAYMENT_CONNECTIONS, PAGES_TIMEOUT, this::count);
        streams = new Http(url, 0, Http.USUAL_TIMEOUT, this::count);
    }

    /** The buyers come evenly over {@code arrival}, and click within {@code clickWithin} of the start. It returns when each has paid, or is in line. */
    public Result visit(List<Buyer> buyers, Duration arrival, Duration clickWithin, Terminal terminal) {
        // Now, because Linux takes long to find a free port once half of them are in use.
        if (buyers.size() > PAYMENT_CONNECTIONS) {
            List.of(pages, payments).forEach(Http::connectAll);
        }
        var trueStock = new TrueStock();
        // Nothing is sold before the start.
        trueStock.add(new ShownSale(sale.stock(), 0, sale.startsAt()));
        inBackground(() -> followStock(trueStock));
        var outcomes = new Visitor.Outcomes();
        var openPages = new ArrayList<SalePage>();
        var visits = new ArrayList<CompletableFuture<Void>>();
        long beganAt = history.now();
        for (Buyer buyer : buyers) {
            Waiting.pause(beganAt + arrival.toMillis() * visits.size() / buyers.size() - history.now());
            openPages.add(new SalePage(this, buyer));
            visits.add(new Visitor(this, buyer, openPages.getLast(), outcomes).visit(clickWithin));
            terminal.progress("visitors have come", visits.size(), buyers.size());
        }
        var all = CompletableFuture.allOf(visits.toArray(CompletableFuture<?>[]::new));
        while (!all.isDone()) {
            int done = (int) visits.stream().filter(CompletableFuture::isDone).count();
            terminal.progress("visitors have paid or are in line", done, buyers.size());
            Waiting.pause(250);
        }
        all.join();
        hasLeft = true;
        long end = history.now();
        List<Long> lags = openPages.stream()
                .map(page -> page.showings(end).stream()
                        .mapToLong(trueStock::lagMillis)
                        .max()
                        .orElse(0))
                .toList();
        return new Result(
                requests, p99(outcomes.purchaseMillis), p99(lags), outcomes.paymentFailures, outcomes.lastPaidAt.get());
    }

    @Override
    public void close() {
        hasLeft = true;
        background.shutdownNow();
        List.of(pages, payments, streams).forEach(Http::close);
    }

    SaleTerms sale() {
        return sale;
    }

    History history() {
        return history;
    }

    Http pages() {
        return pages;
    }

    Executor background() {
        return background;
    }

    Http payments() {
        return payments;
    }

    Http streams() {
        return streams;
    }

    boolean hasLeft() {
        return hasLeft;
    }

    Client clientOf(Buyer buyer, Http http) {
        return new Client(buyer.id(), buyer::token, http, Retry.AS_TOLD, history, this::hasLeft);
    }

    void inBackground(Runnable task) {
        if (!hasLeft) {
            var _ = background.submit(task);
        }
    }

    ShownSale parseSale(String json) {
        Parsed parsed = lastParsed;
        if (parsed == null || !parsed.json().equals(json)) {
            parsed = new Parsed(json, ShownSale.of(JsonMapper.shared().readTree(json)));
            lastParsed = parsed;
        }
        return parsed.sale();
    }

    private void count(String request, Reply reply) {
        if (!hasLeft) {
            requests.add(request, reply);
        }
    }

    /** These reads are the tool's own, so they are not counted. */
    private void followStock(TrueStock trueStock) {
        try (var http = new Http(pages.url(), 1)) {
            http.connectAll();
            Waiting.pause(sale.startsAt() - history.now());
            while (!hasLeft) {
                Reply reply = http.send(HttpMethod.GET, "/api/sales/" + sale.id(), Map.of(), null);
                if (reply.succeeded()) {
                    trueStock.add(ShownSale.of(reply.body()));
                }
                Waiting.pause(TRUE_STOCK_EVERY_MILLIS);
            }
        }
    }

    private static long p99(Collection<Long> values) {
        return values.stream().sorted().toList().get(Math.ceilDiv(values.size() * 99, 100) - 1);
    }
}
