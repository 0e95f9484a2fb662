package dev.stampede.cart;

import dev.stampede.common.cart.CartLine;
import dev.stampede.common.catalog.Offer;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A cart's JSON, at the catalog's prices.
 *
 * @param totalCents of the items that are on sale
 */
@Schema(name = "Cart")
record CartView(List<Item> items, long totalCents) {

    @Schema(name = "CartItem")
    record Item(String productId, String name, int quantity, long unitPriceCents, boolean onSale) {}

    /** Leaves out a line with no offer: a concurrent request added it after the offers were fetched. */
    static CartView of(List<CartLine> lines, Map<Long, Offer> offers) {
        var items = new ArrayList<Item>();
        long total = 0;
        for (CartLine line : lines) {
            Offer offer = offers.get(line.productId());
            if (offer != null) {
                items.add(new Item(
                        Long.toString(line.productId()),
                        offer.name(),
                        line.quantity(),
                        offer.priceCents(),
                        offer.onSale()));
                total += offer.onSale() ? offer.priceCents() * line.quantity() : 0;
            }
        }
        return new CartView(items, total);
    }
}
