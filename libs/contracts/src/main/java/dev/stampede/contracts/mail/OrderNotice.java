package dev.stampede.contracts.mail;

import dev.stampede.contracts.WireName;

/**
 * Asks auth to mail a buyer about an order. It may arrive twice.
 *
 * @param key the same in a repeat, and in no other notice
 */
public record OrderNotice(Kind kind, long buyerId, String orderId, String key) {

    public enum Kind implements WireName {
        YOUR_TURN,
        SHIPPED,
        REFUNDED
    }
}
