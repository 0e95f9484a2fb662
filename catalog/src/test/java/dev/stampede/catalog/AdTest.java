package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.catalog.redis.RedisKeys;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

class AdTest extends TwoInstances {

    @Test
    void anAdStartsAndStopsOnTimeWithoutBeingLoadedAgain() {
        Instant change = Instant.now().plusSeconds(2).truncatedTo(ChronoUnit.MILLIS);
        create(Map.of("title", "Old", "imageUrl", "/a.svg", "position", "timed", "endsAt", change));
        create(Map.of("title", "New", "imageUrl", "/b.svg", "position", "timed", "startsAt", change));
        awaitSecondDeletes();
        soon().until(() -> {
            titlesAt("timed");
            return Objects.toString(redis().get(RedisKeys.entry("ads", 0))).contains("/b.svg");
        });
        forgetRequests();

        soon().until(() -> {
            Instant sent = Instant.now();
            List<String> titles = titlesAt("timed");
            if (titles.equals(List.of("Old"))) {
                assertThat(sent).isBefore(change);
                return false;
            }
            assertThat(titles).containsExactly("New");
            assertThat(Instant.now()).isAfterOrEqualTo(change);
            return true;
        });

        assertThat(queries("FROM ads")).isZero();
    }

    @Test
    void adsAreMovedOrderedAndDeleted() {
        String first = create(Map.of("title", "One", "imageUrl", "/1.svg", "linkUrl", "https://example.org/"));
        create(Map.of("title", "Two", "imageUrl", "/2.svg", "position", "side"));

        var edited = A.call("PATCH", first, Map.of("position", "side", "sortOrder", 1, "linkUrl", ""))
                .expect(200);
        assertThat(edited.body().path("linkUrl").isNull()).isTrue();
        soon().until(() -> titlesAt("side").equals(List.of("Two", "One")));
        String next = B.get("/api/ads?position=side&limit=1").text("next");
        assertThat(B.get("/api/ads?position=Side&cursor=" + next).each("title")).containsExactly("One");

        A.call("DELETE", first, "").expect(204);
        A.call("DELETE", first, "").expect(404);
        soon().until(() -> titlesAt("side").equals(List.of("Two")));
    }

    @Test
    void anEditCannotEndAnAdBeforeItStarts() {
        String ad = create(Map.of("title", "Later", "imageUrl", "/3.svg", "startsAt", "2999-01-01T08:00:00+08:00"));

        A.call("PATCH", ad, Map.of("title", "Changed", "endsAt", "2998-01-01T00:00:00Z"))
                .expect(400);

        var all = A.call("GET", "/api/admin/ads", "");
        assertThat(all.each("title")).contains("Later").doesNotContain("Changed");
        assertThat(all.body().toString()).contains("2999-01-01T00:00:00Z");
    }

    @Test
    void aLinkMayBeAPageOfTheShopAndAnEndCanBeRemoved() {
        var fields = Map.of(
                "title",
                "Link",
                "imageUrl",
                "/a.png",
                "position",
                "link",
                "linkUrl",
                "#/sales/5",
                "endsAt",
                "2100-01-01T00:00:00Z");
        var ad = A.call("POST", "/api/admin/ads", fields).expect(201);
        String path = "/api/admin/ads/" + ad.text("id");

        assertThat(ad.text("linkUrl")).isEqualTo("/#/sales/5");
        assertThat(A.call("PATCH", path, "{\"endsAt\": null}").expect(200).text("endsAt"))
                .startsWith("2100");
        assertThat(A.call("PATCH", path, Map.of("endsAt", ""))
                        .expect(200)
                        .body()
                        .path("endsAt")
                        .isNull())
                .isTrue();
        A.call("DELETE", path, "").expect(204);
    }

    private static String create(Map<String, Object> fields) {
        return "/api/admin/ads/"
                + A.call("POST", "/api/admin/ads", fields).expect(201).text("id");
    }

    private static List<String> titlesAt(String position) {
        return B.get("/api/ads?position=" + position).expect(200).each("title");
    }
}
