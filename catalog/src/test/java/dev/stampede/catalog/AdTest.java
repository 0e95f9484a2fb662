package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdTest extends TwoInstances {

    @Test
    void anAdStartsAndStopsOnTimeWithoutBeingLoadedAgain() {
        Instant start = Instant.now().plusMillis(1000);
        Instant end = start.plusMillis(500);
        create(Map.of("title", "Brief", "imageUrl", "/a.svg", "position", "timed", "startsAt", start, "endsAt", end));
        awaitSecondDeletes();
        assertThat(titlesAt("timed")).isEmpty();
        forgetRequests();

        soon().until(() -> !titlesAt("timed").isEmpty());
        assertThat(Instant.now()).isBetween(start.minusMillis(1), end);
        soon().until(() -> titlesAt("timed").isEmpty());
        assertThat(Instant.now()).isBetween(end.minusMillis(1), end.plusMillis(500));
        assertThat(queries("FROM ads")).isZero();
    }

    @Test
    void adsAreMovedOrderedAndDeleted() {
        String first = create(Map.of("title", "One", "imageUrl", "/1.svg", "linkUrl", "https://example.org/"));
        create(Map.of("title", "Two", "imageUrl", "/2.svg", "position", "side"));

        var edited = A.call("PATCH", first, Map.of("position", "side", "sortOrder", 1, "linkUrl", ""))
                .expect(200);
        assertThat(edited.body().path("linkUrl").isNull()).isTrue();
        withinASecond().until(() -> titlesAt("side").equals(List.of("Two", "One")));
        String next = B.get("/api/ads?position=side&limit=1").text("next");
        assertThat(B.get("/api/ads?position=side&cursor=" + next).each("title")).containsExactly("One");

        A.call("DELETE", first, "").expect(204);
        A.call("DELETE", first, "").expect(404);
        withinASecond().until(() -> titlesAt("side").equals(List.of("Two")));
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

    private static String create(Map<String, Object> fields) {
        return "/api/admin/ads/"
                + A.call("POST", "/api/admin/ads", fields).expect(201).text("id");
    }

    private static List<String> titlesAt(String position) {
        return B.get("/api/ads?position=" + position).expect(200).each("title");
    }
}
