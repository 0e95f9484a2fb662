package dev.stampede.catalog.product;

import com.google.common.collect.Lists;
import dev.stampede.catalog.cache.CacheInvalidator;
import dev.stampede.catalog.search.ProductSearch;
import dev.stampede.catalog.search.SearchMapper;
import dev.stampede.chassis.Creations;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.inventory.StockLevel;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.stereotype.Component;

/** Makes and changes products. The caches, order and seckill hear of a change even if this instance dies. */
@Component
public class ProductEditor {

    /** What a transaction has done: its result, and the products that it made or changed. */
    private record Change<T>(T result, List<Long> productIds) {}

    private final ProductMapper rows;
    private final FlashSaleCheck flashSales;
    private final Products products;
    private final ExactPrices prices;
    private final CacheInvalidator invalidator;
    private final StockOutbox stockOutbox;
    private final RenameOutbox renameOutbox;
    private final Creations creations;
    private final SearchMapper searchRows;
    private final ProductSearch search;

    ProductEditor(
            ProductMapper rows,
            FlashSaleCheck flashSales,
            Products products,
            ExactPrices prices,
            CacheInvalidator invalidator,
            StockOutbox stockOutbox,
            RenameOutbox renameOutbox,
            Creations creations,
            SearchMapper searchRows,
            ProductSearch search) {
        this.search = search;
        this.searchRows = searchRows;
        this.rows = rows;
        this.flashSales = flashSales;
        this.products = products;
        this.prices = prices;
        this.invalidator = invalidator;
        this.stockOutbox = stockOutbox;
        this.renameOutbox = renameOutbox;
        this.creations = creations;
    }

    Product create(ProductFields fields, Creations.Request request) {
        return commitOne(fields, () -> {
            long id = creations.once(request, () -> {
                rows.insert(fields.toNewProduct());
                Product created = rows.lastInserted();
                checkParent(created, fields);
                checkOption(created);
                if (fields.stock() != null) {
                    stockOutbox.addStock(created.id(), fields.stock(), 0);
                }
                return created.id();
            });
            return new Change<>(lock(id), List.of(id));
        });
    }

    Product edit(long id, ProductFields fields) {
        Product edited = commitOne(fields, () -> {
            Product before = lock(id);
            rows.edit(id, fields);
            Product after = lock(id);
            checkParent(after, fields);
            if (!Objects.equals(after.optionName(), before.optionName())
                    || !Objects.equals(after.variantOf(), before.variantOf())) {
                checkOption(after);
            }
            if (fields.stock() != null) {
                StockLevel level = stockOutbox.readLevels(List.of(id)).get(id);
                stockOutbox.addStock(id, fields.stock(), level == null ? 0 : level.available());
            }
            if (!after.fullName().equals(before.fullName())) {
                renameOutbox.add(RenameOutbox.LANE, id);
            }
            // The parent that it may have left is no relative any more, and could have lost its last variant.
            Long oldParent = before.variantOf();
            if (oldParent != null && !oldParent.equals(after.variantOf())) {
                return new Change<>(after, List.of(id, lock(oldParent).id()));
            }
            return new Change<>(after, List.of(id));
        });
        return products.withViews(List.of(edited)).getFirst();
    }

    /**
     * Runs a change of many products in one transaction. It returns the ids of those that it made or changed, and of
     * the parents that they have left.
     */
    public void changeMany(Supplier<List<Long>> change) {
        var _ = commit(checkingFlashSales(() -> {
            List<Long> ids = change.get();
            return new Change<>(ids, ids);
        }));
        search.updateInBackground();
    }

    private Product commitOne(ProductFields fields, Supplier<Change<Product>> change) {
        boolean mayRequireVariant = fields.parentId() != null || "".equals(fields.option());
        try {
            return commit(mayRequireVariant ? checkingFlashSales(change) : change);
        } catch (DuplicateKeyException taken) {
            throw ErrorCode.SKU_TAKEN.exception();
        }
    }

    private <T> Supplier<Change<T>> checkingFlashSales(Supplier<Change<T>> change) {
        return () -> {
            FlashSaleCheck.Before before = flashSales.before();
            Change<T> done = change.get();
            if (!done.productIds().isEmpty()) {
                flashSales.after(before);
            }
            return done;
        };
    }

    private <T> T commit(Supplier<Change<T>> change) {
        Change<T> committed = invalidator.commit(
                () -> {
                    Change<T> done = change.get();
                    // Other edits wait from here until the commit, so none can add a relative that is missed below.
                    searchRows.markChanged(done.productIds());
                    List<Long> affected = withRelatives(done.productIds());
                    if (!affected.isEmpty()) {
                        prices.beforeCommit(affected);
                    }
                    return new Change<>(done.result(), affected);
                },
                done -> products.entriesOf(done.productIds()));
        stockOutbox.tryDeliveringLane(StockOutbox.LANE);
        renameOutbox.tryDeliveringLane(RenameOutbox.LANE);
        return committed.result();
    }

    /** A variant's offer depends on its parent, and a parent's on whether it has variants. */
    private List<Long> withRelatives(List<Long> ids) {
        Stream<Long> relatives = Lists.partition(ids, 1000).stream().flatMap(batch -> rows.relativesOf(batch).stream());
        return Stream.concat(ids.stream(), relatives).distinct().toList();
    }

    /** Variants have one level. The parent's row is locked, so that it cannot become a variant at the same time. */
    private void checkParent(Product product, ProductFields fields) {
        Long parentId = fields.parentId();
        if (parentId == null) {
            return;
        }
        if (lock(parentId).variantOf() != null) {
            throw ErrorCode.PARENT_IS_A_VARIANT.exception();
        }
        if (rows.hasVariants(product.id())) {
            throw ErrorCode.HAS_VARIANTS.exception();
        }
    }

    /** A buyer picks a variant by its option. The parent's row is locked, so that two cannot get the same at the same time. */
    private void checkOption(Product product) {
        String option = product.optionName();
        Long parentId = product.variantOf();
        if (option == null && parentId != null) {
            throw ErrorCode.OPTION_MISSING.exception();
        }
        if (option != null
                && rows.countWithOption(
                                parentId == null ? product.id() : lock(parentId).id(), option)
                        > 1) {
            throw ErrorCode.OPTION_REPEATED.exception(option);
        }
    }

    private Product lock(long id) {
        return rows.lock(id).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("product", id));
    }
}
