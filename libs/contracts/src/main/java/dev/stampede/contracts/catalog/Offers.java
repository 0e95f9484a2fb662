package dev.stampede.chassis;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.catalog.Offer;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.http.MediaType;
import org.springframework.web.client.RestClient;

/** Asks the catalog for names and prices. A product that does not exist is left out of the answer. */
public final class Offers {

    private final RestClient catalog;

    Offers(ServiceClients clients, Timeouts timeouts) {
        catalog = clients.to("catalog", timeouts.request());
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
        Offer[] offers = catalog.post()
                .uri(Offer.PATH + "?exact={exact}", exact)
                .contentType(MediaType.APPLICATION_JSON)
                .body(productIds)
                .retrieve()
                .body(Offer[].class);
        return Stream.of(requireNonNull(offers)).collect(Collectors.toMap(Offer::productId, offer -> offer));
    }
}
