package dev.stampede.catalog.product;

import dev.stampede.catalog.cache.CacheInvalidator;
import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.CacheSource;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.cache.TwoLevelCache;
import dev.stampede.catalog.views.ViewTotals;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Problem;
import dev.stampede.common.catalog.Offer;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Reads and changes products, through their caches. */
@Component
public class Products {

    /** The largest page, and one more to show whether the list goes on. Every smaller first page is cut from it. */
    private static final int FIRST_PAGE_ROWS = 201;

    record FirstPage(List<Product> rows) {}

    private final ProductMapper rows;
    private final CacheSource<Product> byId;
    private final CacheSource<FirstPage> firstPage;
    private final TwoLevelCache cache;
    private final CacheInvalidator invalidator;
    private final ProductBloomFilter bloomFilter;
    private final MySqlReadLimiter mysql;
    private final ExactPrices prices;
    private final ViewTotals views;

    Products(
            ProductMapper rows,
            TwoLevelCache cache,
            CacheInvalidator invalidator,
            ProductBloomFilter bloomFilter,
            MySqlReadLimiter mysql,
            ExactPrices prices,
            ViewTotals views) {
        this.rows = rows;
        this.cache = cache;
        this.invalidator = invalidator;
        this.bloomFilter = bloomFilter;
        this.mysql = mysql;
        this.prices = prices;
        this.views = views;
        byId = new CacheSource<>(Product.CACHE, Product.class, /* hot= */ false, bloomFilter::mayExist, rows::find);
        firstPage = CacheSource.hotValue(
                "first-page", FirstPage.class, () -> new FirstPage(rows.search("", false, 0, FIRST_PAGE_ROWS)));
    }

    /** Those that exist, on sale or not, in the order given. */
    public List<Product> find(List<Long> ids) {
        return withViews(cache.getAll(byId, ids));
    }

    List<Offer> offers(List<Long> ids) {
        return cache.getAll(byId, ids).stream().map(Product::offer).toList();
    }

    /** Only the first page is cached. Caching every search and cursor would fill Redis, which never evicts. */
    Page<Product> onSale(String text, Paging paging) {
        return text.isEmpty() && paging.afterNumber() == 0 ? page(firstRows(), paging) : search(text, false, paging);
    }

    Page<Product> all(String text, Paging paging) {
        return search(text, true, paging);
    }

    Product create(ProductFields fields) {
        return invalidator.commit(
                () -> {
                    rows.insert(fields.toNewProduct());
                    return rows.lastInserted();
                },
                this::entriesOf);
    }

    Product edit(long id, ProductFields fields) {
        Supplier<Product> change = () -> {
            rows.edit(id, fields);
            return rows.find(id)
                    .orElseThrow(() -> Problem.notFound("product", id).asException());
        };
        Product edited = prices.whileChanging(id, () -> invalidator.commit(change, this::entriesOf));
        return withViews(List.of(edited)).getFirst();
    }

    /** Returns how many entries it loaded. */
    public int warmUp() {
        bloomFilter.rebuildIfLost();
        cache.reload(firstPage, CacheKey.SINGLE);
        List<Product> first = firstRows();
        first.forEach(product -> cache.reload(byId, product.id()));
        return 1 + first.size();
    }

    private List<CacheKey> entriesOf(Product product) {
        return List.of(ExactPrices.key(product.id()), byId.key(product.id()), firstPage.key(CacheKey.SINGLE));
    }

    private List<Product> firstRows() {
        return cache.get(firstPage).rows();
    }

    private Page<Product> search(String text, boolean offSaleToo, Paging paging) {
        long after = paging.afterNumber();
        return page(mysql.read(() -> rows.search(text, offSaleToo, after, paging.size() + 1)), paging);
    }

    private Page<Product> page(List<Product> found, Paging paging) {
        Page<Product> page = Page.of(found, paging.size(), Product::id);
        return new Page<>(withViews(page.items()), page.next());
    }

    /** View counts change too often to evict the cache each time, so the current ones are read separately. */
    private List<Product> withViews(List<Product> products) {
        Map<Long, Long> totals = views.of(products.stream().map(Product::id).toList());
        return products.stream()
                .map(product -> product.withViewsOfAtLeast(totals.getOrDefault(product.id(), 0L)))
                .toList();
    }
}
