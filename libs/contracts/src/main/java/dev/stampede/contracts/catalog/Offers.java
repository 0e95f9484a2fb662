package dev.stampede.contracts.catalog;

import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/** Asks the catalog for names and prices, by product id. A product that does not exist is left out of the answer. */
public final class Offers {
    private final OffersApi catalog;

    public Offers(OffersApi catalog) {
        this.catalog = catalog;
    }

    /** Prices that may be a second old, for showing to a buyer. */
    public Map<Long, Offer> recent(Collection<Long> productIds) {
        return ask(productIds, false);
    }

    /** Prices that are never stale, for charging a buyer. */
    public Map<Long, Offer> exact(Collection<Long> productIds) {
        return ask(productIds, true);
    }

    private Map<Long, Offer> ask(Collection<Long> productIds, boolean exact) {
        if (productIds.isEmpty()) {
            return Map.of();
        }
        return catalog.offers(exact, List.copyOf(productIds)).stream().collect(toMap(Offer::productId, offer -> offer));
    }
}
