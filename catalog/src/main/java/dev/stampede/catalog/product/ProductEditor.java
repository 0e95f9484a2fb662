package dev.stampede.catalog.product;

import dev.stampede.catalog.cache.CacheInvalidator;
import dev.stampede.catalog.outbox.ProductOutbox;
import dev.stampede.catalog.search.ProductSearch;
import dev.stampede.catalog.search.SearchMapper;
import dev.stampede.chassis.Creations;
import dev.stampede.common.api.Problem;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Makes and changes products. The caches, order and seckill hear of a change even if this instance dies. */
@Component
public class ProductEditor {

    private final ProductMapper rows;
    private final Products products;
    private final ExactPrices prices;
    private final CacheInvalidator invalidator;
    private final ProductOutbox outbox;
    private final Creations creations;
    private final SearchMapper searchRows;
    private final ProductSearch search;

    ProductEditor(
            ProductMapper rows,
            Products products,
            ExactPrices prices,
            CacheInvalidator invalidator,
            ProductOutbox outbox,
            Creations creations,
            SearchMapper searchRows,
            ProductSearch search) {
        this.search = search;
        this.searchRows = searchRows;
        this.rows = rows;
        this.products = products;
        this.prices = prices;
        this.invalidator = invalidator;
        this.outbox = outbox;
        this.creations = creations;
    }

    Product create(ProductFields fields, Creations.Request request) {
        Product product = commit(() -> lock(creations.once(request, () -> {
            rows.insert(fields.toNewProduct());
            Product created = rows.lastInserted();
            checkParent(created, fields);
            setStock(created, fields);
            return created.id();
        })));
        outbox.tryDelivering();
        return product;
    }

    Product edit(long id, ProductFields fields) {
        Supplier<Product> change = () -> {
            Product before = lock(id);
            rows.edit(id, fields);
            Product after = lock(id);
            checkParent(after, fields);
            setStock(after, fields);
            if (!after.fullName().equals(before.fullName())) {
                outbox.addRename(id);
            }
            return after;
        };
        Product edited = prices.whileChanging(id, () -> commit(change));
        outbox.tryDelivering();
        return products.withViews(List.of(edited)).getFirst();
    }

    /** Runs a change of many products in one transaction. It returns the ids of those that it made or changed. */
    public void changeMany(Supplier<List<Long>> change) {
        Supplier<List<Long>> marked = () -> {
            List<Long> ids = change.get();
            searchRows.markChanged(ids);
            return ids;
        };
        var _ = invalidator.commit(marked, products::entriesOf);
        search.updateInBackground();
        outbox.tryDelivering();
    }

    private Product commit(Supplier<Product> change) {
        Supplier<Product> marked = () -> {
            Product product = change.get();
            searchRows.markChanged(List.of(product.id()));
            return product;
        };
        try {
            return invalidator.commit(marked, product -> products.entriesOf(List.of(product.id())));
        } catch (DuplicateKeyException taken) {
            throw Problem.of(409, "sku_taken", "Another product has this SKU.").asException();
        }
    }

    /** Variants have one level. The parent's row is locked, so that it cannot become a variant at the same time. */
    private void checkParent(Product product, ProductFields fields) {
        Long parentId = fields.parentId();
        if (parentId == null) {
            return;
        }
        if (lock(parentId).variantOf() != null) {
            throw Problem.of(400, "variantOf must be another product, which is not a variant itself.")
                    .asException();
        }
        if (rows.hasVariants(product.id())) {
            throw Problem.of(400, "A product that has variants cannot have a variantOf.")
                    .asException();
        }
    }

    private void setStock(Product product, ProductFields fields) {
        if (fields.stock() != null) {
            outbox.addStock(product.id(), fields.stock());
        }
    }

    private Product lock(long id) {
        return rows.lock(id).orElseThrow(() -> Problem.notFound("product", id).asException());
    }
}
