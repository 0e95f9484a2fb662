package dev.stampede.contracts.catalog;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import java.util.Set;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** What the catalog needs of the flash sales that offer its products. */
@ServedBy("seckill")
public interface SaleProductsApi {

    /** The products of all open and coming sales. The catalog asks before it gives a product its first variant. */
    @GetExchange("/internal/products-in-sales")
    Set<Long> productsInSales();

    /** Gives those sales the new names. Their orders so far keep the old ones. */
    @PostExchange("/internal/product-renames")
    void rename(@RequestBody List<ProductRename> renames);
}
