package dev.stampede.cli.history;

import static java.util.stream.Collectors.toSet;

import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;

/** Everything that one run has sent and injected. Safe for many threads. */
public final class History {
    /** The time of something that did not happen. */
    public static final long NEVER = Long.MAX_VALUE;

    private static final int SAMPLES_OF_A_REFUSAL = 3;

    private final long shopClockAhead;
    private final List<Exchange> exchanges = new ArrayList<>();
    private final List<InjectedFault> faults = new CopyOnWriteArrayList<>();
    private final Map<Map.Entry<Action, String>, Long> firstSentAt = new HashMap<>();
    private final Map<String, Long> gotUnitsAt = new HashMap<>();
    private final Map<Map.Entry<String, String>, Integer> unknownByBuyerAndSale = new ConcurrentHashMap<>();
    private final Map<Map.Entry<String, String>, Long> refusalsBySaleAndCode = new ConcurrentHashMap<>();
    private volatile long wipedAt;

    public History(Duration shopClockAhead) {
        this.shopClockAhead = shopClockAhead.toMillis();
    }

    public long now() {
        return System.currentTimeMillis() + shopClockAhead;
    }

    /** The time of an earlier {@link System#nanoTime}, rounded down. */
    public long timeOf(long nanoTime) {
        return now() - Math.ceilDiv(System.nanoTime() - nanoTime, 1_000_000);
    }

    public synchronized void add(Exchange exchange) {
        exchanges.add(exchange);
        Request request = exchange.request();
        if (!request.id().isEmpty()) {
            firstSentAt.merge(Map.entry(request.action(), request.id()), exchange.sentAt(), Math::min);
        }
        for (String id : exchange.answer().statusById().keySet()) {
            if (exchange.answer().showsUnitsOf(id)) {
                gotUnitsAt.merge(id, exchange.answeredAt(), Math::min);
            }
        }
    }

    public void add(InjectedFault fault) {
        faults.add(fault);
    }

    /** A fast crowd is refused millions of times. This counts one refusal, and says whether to add it as a sample. */
    public boolean countRefusal(String saleId, String code) {
        return refusalsBySaleAndCode.merge(Map.entry(saleId, code), 1L, Long::sum) <= SAMPLES_OF_A_REFUSAL;
    }

    /** How many refusals with that code were counted and not added. */
    public long refusalsLeftOut(String saleId, String code) {
        return Math.max(0, refusalsBySaleAndCode.getOrDefault(Map.entry(saleId, code), 0L) - SAMPLES_OF_A_REFUSAL);
    }

    /** A buyer has given up on a purchase or a checkout that may have taken effect. */
    public void addUnknownOutcome(String buyerId, String saleId) {
        unknownByBuyerAndSale.merge(Map.entry(buyerId, saleId), 1, Integer::sum);
    }

    public int unknownOutcomes(String buyerId, String saleId) {
        return unknownByBuyerAndSale.getOrDefault(Map.entry(buyerId, saleId), 0);
    }

    /** Redis has just lost its data, and with it the tickets that were not yet in MySQL. */
    public void markWipe() {
        wipedAt = now();
    }

    public boolean wasSentBeforeWipe(Exchange exchange) {
        return wasWipedSince(exchange.sentAt());
    }

    public boolean wasWipedSince(long time) {
        return time <= wipedAt;
    }

    /** In the order of their answers. */
    public synchronized List<Exchange> exchanges() {
        return List.copyOf(exchanges);
    }

    public synchronized List<Exchange> where(Predicate<Exchange> condition) {
        return exchanges.stream().filter(condition).toList();
    }

    public boolean any(Predicate<Exchange> condition) {
        return !where(condition).isEmpty();
    }

    /** The ids for which that action has succeeded. */
    public Set<String> confirmed(Action action) {
        return where(it -> it.is(action) && it.succeeded()).stream()
                .map(it -> it.request().id())
                .collect(toSet());
    }

    public List<InjectedFault> faults() {
        return List.copyOf(faults);
    }

    /** When that action was first sent for that id, or {@link #NEVER}. */
    public synchronized long firstSent(Action action, String id) {
        return firstSentAt.getOrDefault(Map.entry(action, id), NEVER);
    }

    public boolean wasSent(Action action, String id) {
        return firstSent(action, id) != NEVER;
    }

    /** When an answer first showed that the ticket had its units, or {@link #NEVER}. */
    public synchronized long gotUnitsAt(String ticketId) {
        return gotUnitsAt.getOrDefault(ticketId, NEVER);
    }

    /** Returns once the sale has been selling for a moment. */
    public void awaitPurchases(String saleId) {
        long since = now();
        Predicate<Exchange> sold = it -> it.sentAt() > since && it.isAccepted() && it.isIn(saleId);
        Waiting.until("purchases to go through", () -> where(sold).size() >= 100);
    }
}
