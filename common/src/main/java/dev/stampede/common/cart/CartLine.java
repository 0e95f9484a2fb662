package dev.stampede.common.cart;

/** Some units of one product. A cart holds no prices. */
public record CartLine(long productId, int quantity) {

    /** {@code GET} answers with a buyer's lines, by product id. */
    public static final String PATH = "/internal/carts/{buyerId}";
}
