package dev.stampede.catalog.product;

import static java.util.Objects.requireNonNull;

import dev.stampede.catalog.cache.CacheKey;
import dev.stampede.catalog.cache.CacheSource;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.cache.TwoLevelCache;
import dev.stampede.catalog.search.ProductSearch;
import dev.stampede.catalog.search.SearchWords;
import dev.stampede.catalog.views.ViewTotals;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.contracts.catalog.Offer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads products, through their caches. */
@Component
public class Products {

    /** The largest page, and one more to show whether the list goes on. Every smaller first page is cut from it. */
    private static final int FIRST_PAGE_ROWS = 201;

    record FirstPage(List<Product> rows) {}

    private final ProductMapper rows;
    private final CacheSource<Product> byId;
    private final CacheSource<FirstPage> firstPage;
    private final TwoLevelCache cache;
    private final ProductBloomFilter bloomFilter;
    private final MySqlReadLimiter mysql;
    private final ViewTotals views;
    private final ProductSearch search;

    Products(
            ProductMapper rows,
            TwoLevelCache cache,
            ProductBloomFilter bloomFilter,
            MySqlReadLimiter mysql,
            ViewTotals views,
            ProductSearch search) {
        this.search = search;
        this.rows = rows;
        this.cache = cache;
        this.bloomFilter = bloomFilter;
        this.mysql = mysql;
        this.views = views;
        byId = new CacheSource<>(Product.CACHE, Product.class, /* hot= */ false, bloomFilter::mayExist, rows::find);
        firstPage = CacheSource.hotValue(
                "first-page", FirstPage.class, () -> new FirstPage(rows.onSale(null, 0, FIRST_PAGE_ROWS)));
    }

    /** Those that exist, on sale or not, in the order given and as shoppers see them. */
    public List<Product> find(List<Long> ids) {
        return withViews(withInherited(
                cache.getAll(byId, ids).stream().map(Product::forShoppers).toList()));
    }

    /** The parent of each of these products that is a variant, by id. */
    public Map<Long, Long> parentsOf(List<Long> ids) {
        return ids.isEmpty()
                ? Map.of()
                : rows.parentsOf(ids).stream()
                        .collect(Collectors.toMap(ProductMapper.Parent::id, ProductMapper.Parent::variantOf));
    }

    /** Shoppers see a variant with its parent's picture and description, unless it has its own. */
    private List<Product> withInherited(List<Product> products) {
        List<Long> parentIds = products.stream()
                .filter(Product::inherits)
                .map(product -> requireNonNull(product.variantOf()))
                .distinct()
                .toList();
        if (parentIds.isEmpty()) {
            return products;
        }
        Map<Long, Product> parents =
                cache.getAll(byId, parentIds).stream().collect(Collectors.toMap(Product::id, parent -> parent));
        return products.stream()
                .map(product -> product.inheritingFrom(parents.getOrDefault(product.variantOf(), product)))
                .toList();
    }

    List<Offer> offers(List<Long> ids) {
        return cache.getAll(byId, ids).stream().map(Product::offer).toList();
    }

    Page<Product> onSale(SearchWords words, @Nullable Long variantOf, Paging paging) {
        Page<Product> page = readOnSale(words, variantOf, paging);
        return new Page<>(withInherited(page.items()), page.next());
    }

    /** Only the first page is cached. Caching every search and cursor would fill Redis, which never evicts. */
    private Page<Product> readOnSale(SearchWords words, @Nullable Long variantOf, Paging paging) {
        long after = paging.afterNumber();
        if (!words.isEmpty()) {
            return searchPage(
                    cursor -> search.onSale(words, variantOf, cursor, paging.size() + 1),
                    product -> product.forShoppers().onSale(),
                    false,
                    paging);
        }
        if (variantOf == null && after == 0) {
            return page(firstRows(), paging);
        }
        List<Product> found = mysql.read(() -> rows.onSale(variantOf, after, paging.size() + 1));
        return page(found.stream().filter(product -> !product.parentOffSale()).toList(), paging);
    }

    Page<Product> all(SearchWords words, @Nullable Long variantOf, boolean newestFirst, Paging paging) {
        if (!words.isEmpty()) {
            return searchPage(
                    cursor -> search.all(words, newestFirst, cursor, paging.size() + 1),
                    product -> variantOf == null || variantOf.equals(product.variantOf()),
                    newestFirst,
                    paging);
        }
        return page(
                mysql.read(() -> rows.all(variantOf, newestFirst, cursorOf(paging, newestFirst), paging.size() + 1)),
                paging);
    }

    /** The index gives ids, and MySQL their rows. It may take several turns, because variants share their parent's id. */
    private Page<Product> searchPage(
            LongFunction<List<Long>> idsAfter, Predicate<Product> listed, boolean newestFirst, Paging paging) {
        var found = new ArrayList<Product>();
        long cursor = cursorOf(paging, newestFirst);
        while (found.size() <= paging.size()) {
            List<Long> ids = idsAfter.apply(cursor);
            if (ids.isEmpty()) {
                break;
            }
            mysql.read(() -> rows.withIds(ids, newestFirst)).stream()
                    .filter(listed)
                    .forEach(found::add);
            cursor = ids.getLast();
        }
        return page(found, paging);
    }

    private static long cursorOf(Paging paging, boolean newestFirst) {
        return newestFirst ? paging.beforeNumber() : paging.afterNumber();
    }

    /** Returns how many entries it loaded. */
    public int warmUp() {
        bloomFilter.rebuildIfLost();
        cache.reload(firstPage, CacheKey.SINGLE);
        List<Product> first = firstRows();
        first.forEach(product -> cache.reload(byId, product.id()));
        return 1 + first.size();
    }

    /** The cache entries that a change of these products makes wrong. */
    List<CacheKey> entriesOf(List<Long> ids) {
        return Stream.concat(
                        ids.stream().flatMap(id -> Stream.of(ExactPrices.key(id), byId.key(id))),
                        Stream.of(firstPage.key(CacheKey.SINGLE)))
                .toList();
    }

    private List<Product> firstRows() {
        return cache.get(firstPage).rows();
    }

    private Page<Product> page(List<Product> found, Paging paging) {
        Page<Product> page = Page.of(found, paging.size(), Product::id);
        return new Page<>(withViews(page.items()), page.next());
    }

    /** View counts change too often to evict the cache each time, so the current ones are read separately. */
    List<Product> withViews(List<Product> products) {
        Map<Long, Long> totals = views.of(products.stream().map(Product::id).toList());
        return products.stream()
                .map(product -> product.withViewsOfAtLeast(totals.getOrDefault(product.id(), 0L)))
                .toList();
    }
}
