package dev.stampede.catalog.product;

import dev.stampede.common.api.Problem;
import dev.stampede.common.catalog.Offer;
import java.util.List;
import java.util.Objects;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Prices for the cart and for checkout. */
@RestController
class OfferController {

    private static final int MAX_IDS = 200;

    private final Products products;
    private final ExactPrices exactPrices;

    OfferController(Products products, ExactPrices exactPrices) {
        this.products = products;
        this.exactPrices = exactPrices;
    }

    @PostMapping(Offer.PATH)
    List<Offer> offers(@RequestParam(defaultValue = "true") boolean exact, @RequestBody List<Long> productIds) {
        if (productIds.size() > MAX_IDS || productIds.stream().anyMatch(Objects::isNull)) {
            throw Problem.of(400, "The body must be a list of at most " + MAX_IDS + " product ids.")
                    .asException();
        }
        List<Long> ids = productIds.stream().distinct().toList();
        if (ids.isEmpty()) {
            return List.of();
        }
        return exact ? exactPrices.offers(ids) : products.offers(ids);
    }
}
