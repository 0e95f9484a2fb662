package dev.stampede.common.catalog;

/**
 * What a product costs now. Post up to 200 product ids to {@link #PATH}; unknown ones are left out of the answer. With
 * {@code ?exact=true} the answer is never stale, and without it may be a second old.
 */
public record Offer(long productId, String name, long priceCents, boolean onSale) {

    public static final String PATH = "/internal/offers";
}
