package dev.stampede.contracts.cart;

import java.util.List;

/**
 * What a checkout bought, and so what must leave the cart. It may arrive twice or late.
 *
 * @param checkout counts the buyer's checkouts; the next is not made until this one has left the cart
 */
public record Removal(long checkout, List<CartLine> lines) {}
