package dev.stampede.catalog.product;

import dev.stampede.catalog.search.SearchWords;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.catalog.OffersApi;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;

/** Prices for the cart and for checkout. */
@RestController
class OfferController implements OffersApi {

    private final Products products;
    private final ExactPrices exactPrices;

    OfferController(Products products, ExactPrices exactPrices) {
        this.products = products;
        this.exactPrices = exactPrices;
    }

    @Override
    public List<Offer> offers(boolean exact, List<Long> productIds) {
        if (productIds.size() > MAX_IDS || productIds.stream().anyMatch(Objects::isNull)) {
            throw ErrorCode.BAD_ID_LIST.exception(MAX_IDS);
        }
        List<Long> ids = productIds.stream().distinct().toList();
        if (ids.isEmpty()) {
            return List.of();
        }
        return exact ? exactPrices.offers(ids) : products.offers(ids);
    }

    @Override
    public List<Offer> listed(@Nullable Long variantOf) {
        Page<Product> first = products.onSale(SearchWords.of(""), variantOf, new Paging(null, null));
        return offers(false, first.items().stream().map(Product::id).toList());
    }
}
