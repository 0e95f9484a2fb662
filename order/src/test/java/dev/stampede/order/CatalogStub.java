package dev.stampede.order;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.Offer;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Request;

/** Stands in for the catalog's names and prices. */
public final class CatalogStub extends Stub {

    private final Map<Long, Offer> offers = new ConcurrentHashMap<>();

    public void setPrice(long productId, long cents) {
        offers.put(productId, new Offer(productId, "Product " + productId, cents, true, false, "SKU-" + productId));
    }

    public void takeOffSale(long productId) {
        offers.computeIfPresent(productId, (_, offer) -> new Offer(productId, offer.name(), offer.priceCents(), false));
    }

    @Override
    Reply answer(Request request) {
        return Reply.ok(Json.readList(request.body(), Long.class).stream()
                .map(offers::get)
                .filter(Objects::nonNull)
                .toList());
    }

    public void addVariants(long productId) {
        offers.computeIfPresent(
                productId, (_, offer) -> new Offer(productId, offer.name(), offer.priceCents(), true, true, null));
    }
}
