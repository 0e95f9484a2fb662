package dev.stampede.seckill.admin;

import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.Offers;
import dev.stampede.chassis.ServiceClients;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.catalog.Offer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;

/** What seckill asks the catalog service. */
@Component
class Catalog {

    private record Listed(long id) {}

    private record Listing(List<Listed> items) {}

    private final RestClient catalog;
    private final Offers offers;

    Catalog(ServiceClients clients, Timeouts timeouts, Offers offers) {
        this.catalog = clients.to("catalog", timeouts.request());
        this.offers = offers;
    }

    Offer require(String id) {
        long productId = Ids.number("product", id.strip());
        return Optional.ofNullable(offers.exact(List.of(productId)).get(productId))
                .orElseThrow(() -> Problem.notFound("product", id).asException());
    }

    List<Offer> first(int count) {
        return listed("limit=" + count);
    }

    List<Offer> variantsOf(long productId) {
        return listed("variantOf=" + productId);
    }

    private List<Offer> listed(String query) {
        Listing listing = catalog.get().uri("/api/products?" + query).retrieve().body(Listing.class);
        List<Long> ids =
                requireNonNull(listing).items().stream().map(Listed::id).toList();
        return ids.stream()
                .map(offers.recent(ids)::get)
                .filter(Objects::nonNull)
                .toList();
    }
}
