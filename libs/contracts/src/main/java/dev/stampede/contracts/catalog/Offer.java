package dev.stampede.common.catalog;

import dev.stampede.common.api.Problem;

/**
 * What a product costs now. Post up to 200 product ids to {@link #PATH}; unknown ones are left out of the answer. With
 * {@code ?exact=true} the answer is never stale, and without it may be a second old.
 *
 * @param onSale false also for a variant whose parent is off sale
 * @param variantRequired it has variants and no option of its own, so only its variants can be bought
 */
public record Offer(long productId, String name, long priceCents, boolean onSale, boolean variantRequired) {

    public static final String PATH = "/internal/offers";

    /** The offer of a product without variants. */
    public Offer(long productId, String name, long priceCents, boolean onSale) {
        this(productId, name, priceCents, onSale, false);
    }

    /** Ends the request as a 409 if the buyer would get a product without a size. */
    public void checkVariantChosen() {
        if (variantRequired) {
            throw Problem.of(409, "variant_required", name + " has variants. Choose one of them.")
                    .asException();
        }
    }
}
