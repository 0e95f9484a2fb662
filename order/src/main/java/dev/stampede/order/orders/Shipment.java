package dev.stampede.order.orders;

import java.time.Instant;

/** How an order's parcel was sent. */
public record Shipment(String carrier, String trackingNumber, Instant shippedAt) {}
