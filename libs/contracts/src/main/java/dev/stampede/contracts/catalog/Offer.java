package dev.stampede.contracts.catalog;

import dev.stampede.contracts.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/**
 * What a product costs now.
 *
 * @param onSale false also for a variant whose parent is off sale
 * @param variantRequired it has variants and no option of its own, so only its variants can be bought
 */
public record Offer(
        long productId,
        String name,
        long priceCents,
        boolean onSale,
        boolean variantRequired,
        @Nullable String sku) {

    /** The offer of a product without variants. */
    public Offer(long productId, String name, long priceCents, boolean onSale) {
        this(productId, name, priceCents, onSale, false, null);
    }

    /** Ends the request as a 409 if the buyer would get a product without a size. */
    public void checkVariantChosen() {
        if (variantRequired) {
            throw ErrorCode.VARIANT_REQUIRED.exception(name);
        }
    }
}
