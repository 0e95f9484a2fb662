package dev.stampede.contracts.catalog;

import com.google.common.collect.Maps;
import dev.stampede.contracts.ServedBy;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The names and prices of products. */
@ServedBy("catalog")
public interface OffersApi {

    int MAX_IDS = 200;

    /**
     * Takes up to {@link #MAX_IDS} ids. A product that does not exist is left out.
     *
     * @param exact if false, the answer may be a second old
     */
    @PostExchange("/internal/offers")
    List<Offer> offers(@RequestParam(defaultValue = "true") boolean exact, @RequestBody List<Long> productIds);

    /** The first page of the shop's list of products, or of one product's variants. */
    @GetExchange("/internal/listed-offers")
    List<Offer> listed(@RequestParam(required = false) @Nullable Long variantOf);

    /** By product id. The prices may be a second old, which is enough for showing them. */
    default Map<Long, Offer> recent(Collection<Long> productIds) {
        return byId(false, productIds);
    }

    /** By product id. The prices are never stale, so a buyer can be charged by them. */
    default Map<Long, Offer> exact(Collection<Long> productIds) {
        return byId(true, productIds);
    }

    private Map<Long, Offer> byId(boolean exact, Collection<Long> productIds) {
        return productIds.isEmpty()
                ? Map.of()
                : Maps.uniqueIndex(offers(exact, List.copyOf(productIds)), Offer::productId);
    }
}
