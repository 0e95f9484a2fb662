package dev.stampede.seckill.admin;

import dev.stampede.common.api.Ids;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.catalog.DemoCatalog;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.catalog.OffersApi;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** What seckill asks the catalog service. */
@Component
class Catalog {

    private final OffersApi catalog;

    Catalog(ServiceClients clients) {
        this.catalog = clients.create(OffersApi.class);
    }

    /** A product that a sale can be made of. It may be off sale, which only keeps it out of lists and carts. */
    Offer require(String id) {
        Offer product = find(Ids.number("product", id.strip()))
                .orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("product", id));
        product.checkVariantChosen();
        return product;
    }

    Optional<Offer> find(long productId) {
        return catalog.offers(true, List.of(productId)).stream().findFirst();
    }

    /** The first listed products that can be bought without choosing a variant. The shoe has a sale of its own. */
    List<Offer> first(int count) {
        return catalog.listed(null).stream()
                .filter(product -> !product.variantRequired() && product.productId() != DemoCatalog.SHOES)
                .limit(count)
                .toList();
    }

    List<Offer> variantsOf(long productId) {
        return catalog.listed(productId);
    }
}
