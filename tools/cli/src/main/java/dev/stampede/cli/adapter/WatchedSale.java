package dev.stampede.cli.adapter;

import dev.stampede.cli.targets.Order;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** A sale of another seckill, with its orders as they were last listed. */
public final class WatchedSale {

    private final Target target;
    private final String id;
    private final int stock;
    private volatile List<Order> orders = List.of();

    /** For each order, when the last look began that did not find it. */
    private final Map<String, Long> missedAt = new HashMap<>();

    private long lastLookAt;

    WatchedSale(Target target, String id, int stock) {
        this.target = target;
        this.id = id;
        this.stock = stock;
    }

    public String id() {
        return id;
    }

    public int stock() {
        return stock;
    }

    public List<Order> orders() {
        return orders;
    }

    /** The order with the time when it was stored, as far as looks can tell. If no look after the win missed it, that is the win's time. */
    public Order asStored(Order order, long wonAt) {
        boolean wasLate = missedAt.getOrDefault(order.id(), 0L) >= wonAt;
        return wasLate ? order : Order.listed(order.id(), id, order.buyerId(), Math.min(wonAt, order.createdAt()));
    }

    /** Lists the orders again, and says whether they have changed. An order keeps the time when it was first seen. */
    public boolean refresh() {
        long lookAt = System.currentTimeMillis();
        List<Order> before = orders;
        var known = new HashMap<List<String>, Order>();
        before.forEach(order -> known.put(List.of(order.id(), order.buyerId()), order));
        orders = target.orders(id).stream()
                .map(order -> known.getOrDefault(List.of(order.id(), order.buyerId()), order))
                .toList();
        orders.forEach(order -> missedAt.putIfAbsent(order.id(), lastLookAt));
        lastLookAt = lookAt;
        return orders.size() != before.size() || !new HashSet<>(before).containsAll(orders);
    }
}
