package dev.stampede.order.orders;

/** A line of an order. */
public record OrderItem(String productId, String name, int quantity, long unitPriceCents) {}
