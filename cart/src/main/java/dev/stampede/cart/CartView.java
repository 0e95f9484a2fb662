package dev.stampede.cart;

import dev.stampede.contracts.cart.CartLine;
import dev.stampede.contracts.catalog.Offer;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A cart's JSON, at the catalog's prices.
 *
 * @param totalCents of the items that are on sale
 * @param revision differs when the products or their quantities do
 */
@Schema(name = "Cart")
record CartView(List<Item> items, long totalCents, String revision) {

    /**
     * One line.
     *
     * @param onSale whether checkout would take it
     * @param variantRequired its product has gained variants, and the buyer must choose one in its place
     * @param addedPriceCents what a unit cost when the buyer added it
     */
    @Schema(name = "CartItem")
    record Item(
            String productId,
            String name,
            int quantity,
            long unitPriceCents,
            boolean onSale,
            boolean variantRequired,
            long addedPriceCents) {}

    /** Leaves out a line with no offer: a concurrent request added it after the offers were fetched. */
    static CartView of(List<CartLine> lines, Map<Long, Offer> offers, Map<Long, Long> addedPrices) {
        var shown = new ArrayList<CartLine>();
        var items = new ArrayList<Item>();
        long total = 0;
        for (CartLine line : lines) {
            Offer offer = offers.get(line.productId());
            if (offer != null) {
                boolean onSale = offer.onSale() && !offer.variantRequired();
                items.add(new Item(
                        Long.toString(line.productId()),
                        offer.name(),
                        line.quantity(),
                        offer.priceCents(),
                        onSale,
                        offer.variantRequired(),
                        addedPrices.getOrDefault(line.productId(), offer.priceCents())));
                shown.add(line);
                total += onSale ? offer.priceCents() * line.quantity() : 0;
            }
        }
        return new CartView(items, total, CartLine.revisionOf(shown));
    }
}
