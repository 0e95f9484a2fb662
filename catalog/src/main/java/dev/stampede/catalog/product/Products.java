package dev.stampede.catalog.product;

import dev.stampede.catalog.cache.Cache;
import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.Caches;
import dev.stampede.catalog.cache.Edits;
import dev.stampede.catalog.cache.MySqlBound;
import dev.stampede.catalog.cache.Warmable;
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
public class Products implements Warmable {

    private static final String BY_ID = "product";
    private static final CacheKey FIRST_PAGE = new CacheKey("first-page", CacheKey.ONLY);

    /** The largest page, and one more to show whether the list goes on. Every smaller first page is cut from it. */
    private static final int FIRST_PAGE_ROWS = 201;

    record FirstPage(List<Product> rows) {}

    private final ProductMapper rows;
    private final Cache<Product> byId;
    private final Cache<FirstPage> firstPage;
    private final MySqlBound mysql;
    private final Edits edits;
    private final ExactPrices prices;
    private final ViewTotals views;

    Products(ProductMapper rows, Caches caches, MySqlBound mysql, Edits edits, ExactPrices prices, ViewTotals views) {
        this.rows = rows;
        this.mysql = mysql;
        this.edits = edits;
        this.prices = prices;
        this.views = views;
        byId = caches.ofRows(BY_ID, Product.class, rows::find, rows::idsAfter);
        firstPage = caches.ofHotValue(
                FIRST_PAGE.cache(), FirstPage.class, () -> new FirstPage(rows.search("", false, 0, FIRST_PAGE_ROWS)));
    }

    /** Those that exist, on sale or not, in the order given. */
    public List<Product> find(List<Long> ids) {
        return withViews(byId.getAll(ids));
    }

    List<Offer> offers(List<Long> ids) {
        return byId.getAll(ids).stream().map(Product::offer).toList();
    }

    /** Only the first page is cached. Searches and cursors are without number, and Redis evicts nothing. */
    Page<Product> onSale(String text, Paging paging) {
        return text.isEmpty() && paging.afterNumber() == 0 ? page(firstRows(), paging) : search(text, false, paging);
    }

    Page<Product> all(String text, Paging paging) {
        return search(text, true, paging);
    }

    Product create(ProductFields fields) {
        return edits.commit(
                () -> {
                    rows.create(fields);
                    return rows.justCreated();
                },
                Products::entriesOf);
    }

    Product edit(long id, ProductFields fields) {
        Supplier<Product> change = () -> {
            rows.edit(id, fields);
            return rows.find(id)
                    .orElseThrow(() -> Problem.notFound("product", id).asException());
        };
        Product edited = prices.whileChanging(id, () -> edits.commit(change, Products::entriesOf));
        return withViews(List.of(edited)).getFirst();
    }

    @Override
    public int warmUp() {
        firstPage.reload(FIRST_PAGE.id());
        List<Product> first = firstRows();
        first.forEach(product -> byId.reload(product.id()));
        return 1 + first.size();
    }

    private static List<CacheKey> entriesOf(Product product) {
        return List.of(ExactPrices.key(product.id()), new CacheKey(BY_ID, product.id()), FIRST_PAGE);
    }

    private List<Product> firstRows() {
        return firstPage.get(FIRST_PAGE.id()).orElseThrow().rows();
    }

    private Page<Product> search(String text, boolean offSaleToo, Paging paging) {
        long after = paging.afterNumber();
        return page(mysql.read(() -> rows.search(text, offSaleToo, after, paging.size() + 1)), paging);
    }

    private Page<Product> page(List<Product> found, Paging paging) {
        Page<Product> page = Page.of(found, paging.size(), Product::id);
        return new Page<>(withViews(page.items()), page.next());
    }

    /** Views change too often to evict for, so the current totals are laid over what is cached. */
    private List<Product> withViews(List<Product> products) {
        Map<Long, Long> totals = views.of(products.stream().map(Product::id).toList());
        return products.stream()
                .map(product -> product.withViewsOfAtLeast(totals.getOrDefault(product.id(), 0L)))
                .toList();
    }
}
