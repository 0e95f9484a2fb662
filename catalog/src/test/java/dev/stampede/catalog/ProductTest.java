package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import dev.stampede.contracts.catalog.DemoCatalog;
import dev.stampede.contracts.catalog.UnitsSold;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProductTest extends TwoInstances {

    @Test
    void theDemoHasItsIdsAndPicturesOnce() {
        assertThat(sql("SELECT id FROM products WHERE demo_key IS NOT NULL ORDER BY id"))
                .isEqualTo(IntStream.rangeClosed(1, DemoCatalog.PRODUCTS)
                        .mapToObj(Integer::toString)
                        .toList());
        List<String> pictures = sql(
                "SELECT image_url FROM products WHERE id <= 12 UNION ALL SELECT image_url FROM ads WHERE image_url LIKE '/images/%'");
        assertThat(pictures).hasSize(16).allSatisfy(path -> {
            var headers = Instance.fetch(A.address(path)).headers();
            assertThat(headers.firstValue("Content-Type")).contains("image/svg+xml");
            assertThat(headers.firstValue("Cache-Control")).contains("max-age=86400, public");
        });
        A.get("/images/none.svg").expect(404);
    }

    @Test
    void aChineseSearchIsPagedAndStaysOutOfRedis() {
        Stream.of("100% 普洱 一", "乌龙", "100% 普洱 二", "100% 普洱 三", "1000 普洱").forEach(A::create);
        String search = "/api/products?limit=2&q=" + URLEncoder.encode("0% 普洱", UTF_8);

        var first = B.get(search);
        var second = B.get(search + "&cursor=" + first.text("next"));

        assertThat(first.each("name")).containsExactly("100% 普洱 一", "100% 普洱 二");
        assertThat(second.each("name")).containsExactly("100% 普洱 三");
        assertThat(second.body().path("next").isNull()).isTrue();
        assertThat(redis().keys("*普洱*")).isEmpty();
    }

    @Test
    void theCachedFirstPageLeadsToTheSecond() {
        var first = A.get("/api/products?limit=2");

        assertThat(first.each("id")).containsExactly("1", "2");
        assertThat(A.get("/api/products?limit=2&cursor=" + first.text("next")).each("id"))
                .containsExactly("3", "4");
    }

    @Test
    void aProductOffSaleLeavesTheListsButCanStillBeRead() {
        long id = A.create("Retired");
        A.edit(id, "onSale", false);

        assertThat(A.get("/api/products?limit=200").each("name")).doesNotContain("Retired");
        assertThat(A.get("/api/products?q=Retired").each("name")).isEmpty();
        assertThat(A.product(id).text("onSale")).isEqualTo("false");
        assertThat(A.call("GET", "/api/admin/products?limit=200", "").each("name"))
                .contains("Retired");
    }

    @Test
    void viewsAreCountedOnceAndGoOnAfterRedisLosesThem() {
        long id = settledProduct("Watched");
        A.offers(true, List.of(id));
        A.offers(false, List.of(id));
        IntStream.range(0, 100).forEach(turn -> either(turn).product(id).expect(200));

        soon().until(() -> sql("SELECT views FROM products WHERE id = ?", id).equals(List.of("100")));
        assertThat(queries("UPDATE products SET views")).isLessThan(10);
        redis().del(RedisKeys.views(id));
        B.product(id);

        soon().until(() -> A.get("/api/products?q=Watched").each("views").equals(List.of("101")));
    }

    @Test
    void bestSellersFollowRefundsAndSurviveALostSet() {
        long withdrawn = A.create("Withdrawn");
        A.edit(withdrawn, "onSale", false);
        ORDER.hasSold(new UnitsSold(withdrawn, 9), new UnitsSold(3, 7), new UnitsSold(4, 2));
        soon().until(() -> B.get("/api/products/best-sellers").each("unitsSold").equals(List.of("7", "2")));
        assertThat(B.get("/api/products/best-sellers?limit=1").each("id")).containsExactly("3");

        redis().del(RedisKeys.BEST_SELLERS);
        ORDER.hasSold(new UnitsSold(4, 2), new UnitsSold(3, 1));

        soon().until(() -> B.get("/api/products/best-sellers").each("id").equals(List.of("4", "3")));
        assertThat(redis().zrange(RedisKeys.BEST_SELLERS, 0, -1)).containsExactly("3", "4");
    }
}
