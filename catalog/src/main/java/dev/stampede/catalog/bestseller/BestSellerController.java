package dev.stampede.catalog.bestseller;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.stampede.catalog.product.Product;
import dev.stampede.catalog.product.Products;
import dev.stampede.chassis.Page;
import dev.stampede.contracts.catalog.UnitsSold;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BestSellerController {

    record BestSeller(@JsonUnwrapped Product product, long unitsSold) {}

    record LimitParameter(@Min(1) @Max(200) @Nullable Integer limit) {}

    private final Ranking ranking;
    private final Products products;

    BestSellerController(Ranking ranking, Products products) {
        this.ranking = ranking;
        this.products = products;
    }

    @Operation(
            tags = "Products",
            summary = "Products on sale, by units in paid orders",
            description = "A variant counts for its parent. limit is 10 unless given.")
    @GetMapping("/api/products/best-sellers")
    Page<BestSeller> listBestSellers(@Valid @ParameterObject LimitParameter parameter) {
        int limit = requireNonNullElse(parameter.limit(), 10);
        var best = new ArrayList<BestSeller>();
        // Some may be off sale, so read on until there are enough.
        for (List<UnitsSold> part : Lists.partition(ranking.top(), Math.max(limit, 20))) {
            Map<Long, Long> units = part.stream().collect(toMap(UnitsSold::productId, UnitsSold::units));
            products.find(part.stream().map(UnitsSold::productId).toList()).stream()
                    .filter(Product::onSale)
                    .limit(limit - best.size())
                    .forEach(product -> best.add(new BestSeller(product, requireNonNull(units.get(product.id())))));
            if (best.size() == limit) {
                break;
            }
        }
        return new Page<>(best, null);
    }
}
