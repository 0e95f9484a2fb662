package dev.stampede.seckill.admin;

import static java.util.stream.Collectors.toSet;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.ProductRename;
import dev.stampede.contracts.catalog.SaleProductsApi;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class SaleProductsController implements SaleProductsApi {
    private final SaleMapper sales;
    private final ProductNameMapper names;
    private final LiveSales live;
    private final SaleLoader loader;

    SaleProductsController(SaleMapper sales, ProductNameMapper names, LiveSales live, SaleLoader loader) {
        this.sales = sales;
        this.names = names;
        this.live = live;
        this.loader = loader;
    }

    @Override
    public Set<Long> productsInSales() {
        return sales.notEnded(live.now()).stream().map(Sale::productId).collect(toSet());
    }

    @Override
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void rename(List<ProductRename> renames) {
        names.keepNewest(Json.write(renames));
        Set<Long> productIds = renames.stream().map(ProductRename::productId).collect(toSet());
        for (Sale sale : sales.notEnded(live.now())) {
            if (productIds.contains(sale.productId()) && !hasWaiters(sale) && names.copyToSale(sale.id())) {
                // One try. If it fails, the loader's job takes the name to Redis.
                var _ = loader.publish(sales.require(sale.id()), Instant.EPOCH);
            }
        }
    }

    /** A sale with a line keeps its name. The name has the size in it, so it is among the terms that buyers joined for. */
    private boolean hasWaiters(Sale sale) {
        return live.find(sale.id()).filter(found -> found.waiting() > 0).isPresent();
    }
}
