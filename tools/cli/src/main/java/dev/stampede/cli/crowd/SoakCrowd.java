package dev.stampede.cli.soak.buyer;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.CalmSpell;
import dev.stampede.cli.soak.history.Exchange;
import java.net.URI;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** All the buyers of a soak, each in a thread of their own, and everything that they have been told. */
public final class Buyers implements AutoCloseable {
    /** Tokens needed besides those of the ordinary buyers: one for the greedy buyer, and two for calm spells. */
    public static final int SPECIAL_BUYERS = 3;

    /** With 1,000 buyers, that is about 17 visits a second, which two cores carry. */
    private static final int LONGEST_THINK_MILLIS = 100_000;

    private static final int GREEDY_PAUSE_MILLIS = 400;

    private static final int SLOW_MILLIS = 1500;
    private static final int STEADY_FOR_MILLIS = 3000;

    private final Queue<Exchange> history = new ConcurrentLinkedQueue<>();
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final CountDownLatch stop = new CountDownLatch(1);
    private final Http http;
    private final List<BuyerClient> clients;
    private final List<Future<?>> running;
    private volatile CurrentSales sales;
    private volatile long lastTroubleAt = System.currentTimeMillis();

    /** {@code futureSaleId} is a sale whose line is open, and which does not start during the soak. */
    public Buyers(URI url, List<String> tokens, CurrentSales sales, String futureSaleId, long seed) {
        this.http = new Http(url, 2 * tokens.size());
        this.sales = sales;
        this.clients = tokens.stream()
                .map(token -> new BuyerClient(http, token, this::remember))
                .toList();
        var seeds = new Random(seed);
        Stream<Runnable> ordinary = clients.stream()
                .skip(SPECIAL_BUYERS)
                .map(client -> new Buyer(client, new Random(seeds.nextLong()), () -> stop.getCount() == 0))
                .map(buyer -> () -> visitUntilStopped(buyer));
        Runnable greedy = () -> joinAndLeaveUntilStopped(clients.getFirst(), futureSaleId);
        this.running = Stream.concat(ordinary, Stream.of(greedy))
                .<Future<?>>map(threads::submit)
                .toList();
    }

    public void moveTo(CurrentSales newSales) {
        sales = newSales;
    }

    /** Whether the last few seconds had no slow answer and no request that must be repeated. */
    public boolean areServedSteadily() {
        return System.currentTimeMillis() - lastTroubleAt > STEADY_FOR_MILLIS;
    }

    /** Tests the time limits while the other buyers go on. The sale must be new, and have one unit. */
    public CalmSpell probe(String oneUnitSaleId, String largeSaleId) {
        return new CalmProbe(clients.get(1), clients.get(2)).run(oneUnitSaleId, largeSaleId);
    }

    /** In the order of the answers. */
    public List<Exchange> history() {
        return List.copyOf(history);
    }

    /** Returns when every visit that was under way has ended. */
    public void finish() {
        stop.countDown();
        threads.close();
        for (Future<?> buyer : running) {
            if (buyer.state() == Future.State.FAILED) {
                throw new IllegalStateException("A buyer failed: " + buyer.exceptionNow(), buyer.exceptionNow());
            }
        }
    }

    /** Does not wait for the buyers, whose shop may be broken. */
    @Override
    public void close() {
        stop.countDown();
        http.close();
    }

    private void remember(Exchange exchange) {
        history.add(exchange);
        if (exchange.answer().worthRepeating() || exchange.answeredAt() - exchange.sentAt() > SLOW_MILLIS) {
            lastTroubleAt = exchange.answeredAt();
        }
    }

    private void visitUntilStopped(Buyer buyer) {
        while (!stopsWithin(buyer.random().nextInt(LONGEST_THINK_MILLIS))) {
            buyer.visit(sales);
        }
    }

    /** The greedy buyer stays within the rate limit, and makes as many tickets as that allows. */
    private void joinAndLeaveUntilStopped(BuyerClient client, String saleId) {
        while (!stopsWithin(GREEDY_PAUSE_MILLIS)) {
            Answer joined = client.join(saleId);
            joined.statusById().forEach((ticketId, status) -> {
                if (status.equals("waiting")) {
                    client.leave(saleId, ticketId);
                }
            });
        }
        client.listTickets(saleId);
    }

    private boolean stopsWithin(long millis) {
        try {
            return stop.await(millis, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return true;
        }
    }
}
