package dev.stampede.order;

import com.google.common.base.Splitter;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.cart.Removal;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** Stands in for the cart service. Like that service, it applies each checkout's removal only once. */
public final class CartStub extends Stub {

    /** What happens to a request to remove bought items. */
    public enum Removals {
        WORK,
        ARE_REFUSED,
        WORK_BUT_THE_REPLY_IS_LOST
    }

    private final Map<Long, Map<Long, Integer>> carts = new HashMap<>();
    private final Map<Long, Long> lastCheckoutRemoved = new HashMap<>();
    private final Map<Long, CountDownLatch> heldReads = new ConcurrentHashMap<>();
    private final Set<Long> failingCarts = ConcurrentHashMap.newKeySet();
    private volatile Removals removals = Removals.WORK;

    public synchronized void add(long buyerId, long productId, int quantity) {
        cartOf(buyerId).merge(productId, quantity, Integer::sum);
    }

    /** In the order in which they were added. */
    public synchronized List<CartLine> lines(long buyerId) {
        return cartOf(buyerId).entrySet().stream()
                .map(line -> new CartLine(line.getKey(), line.getValue()))
                .toList();
    }

    public void setRemovals(Removals removals) {
        this.removals = removals;
    }

    public void refuseRemovalsFrom(long buyerId) {
        failingCarts.add(buyerId);
    }

    /** Answers no read of this cart until that many have arrived, so those checkouts are sure to overlap. */
    public void holdReads(long buyerId, int count) {
        heldReads.put(buyerId, new CountDownLatch(count));
    }

    @Override
    Reply answer(Request request) {
        long buyerId =
                Long.parseLong(Splitter.on('/').splitToList(request.path()).get(3));
        if (request.method().equals("GET")) {
            List<CartLine> lines = lines(buyerId);
            CountDownLatch others = heldReads.getOrDefault(buyerId, new CountDownLatch(0));
            others.countDown();
            return Uninterruptibles.awaitUninterruptibly(others, Duration.ofMinutes(1))
                    ? Reply.ok(lines)
                    : Reply.UNAVAILABLE;
        }
        if (removals == Removals.ARE_REFUSED || failingCarts.contains(buyerId)) {
            return Reply.UNAVAILABLE;
        }
        remove(buyerId, Json.read(request.body(), Removal.class));
        return removals == Removals.WORK ? Reply.NO_CONTENT : Reply.LOST;
    }

    private synchronized void remove(long buyerId, Removal removal) {
        if (removal.checkout() > lastCheckoutRemoved.getOrDefault(buyerId, 0L)) {
            lastCheckoutRemoved.put(buyerId, removal.checkout());
            removal.lines().forEach(line -> add(buyerId, line.productId(), -line.quantity()));
            cartOf(buyerId).values().removeIf(quantity -> quantity <= 0);
        }
    }

    private Map<Long, Integer> cartOf(long buyerId) {
        return carts.computeIfAbsent(buyerId, _ -> new LinkedHashMap<>());
    }
}
