package dev.stampede.catalog.product;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.catalog.SaleProductsApi;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Refuses a change after which a flash sale would sell a parent without a size. */
@Component
class FlashSaleCheck {

    /** The catalog before a change. A product with an id above {@code lastId} is new, and so in no sale. */
    record Before(Set<Long> variantRequired, long lastId) {}

    private final ProductMapper rows;
    private final SaleProductsApi seckill;

    FlashSaleCheck(ProductMapper rows, ServiceClients clients) {
        this.rows = rows;
        this.seckill = clients.create(SaleProductsApi.class);
    }

    Before before() {
        return new Before(rows.idsWithVariantRequired(), rows.lastId());
    }

    /** Call it in the transaction, after the change. It asks seckill only if a product has just come to require a variant. */
    void after(Before before) {
        List<Long> newParents = rows.idsWithVariantRequired().stream()
                .filter(id -> id <= before.lastId() && !before.variantRequired().contains(id))
                .toList();
        if (newParents.isEmpty()) {
            return;
        }
        Set<Long> inSales = seckill.productsInSales();
        for (long id : newParents) {
            if (inSales.contains(id)) {
                throw ErrorCode.PRODUCT_IN_SALE.exception(rows.selectById(id).name());
            }
        }
    }
}
