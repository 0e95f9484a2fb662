package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.VISITOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.common.api.Ids;
import java.util.ArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PagingTest {

    @Test
    void aPageHas50ItemsUnlessTheCallerChooses() {
        assertThat(page("").path("items")).hasSize(50);
        assertThat(page("limit=200").path("items")).hasSize(60);
    }

    @ParameterizedTest
    @CsvSource({"7, 9", "20, 3", "59, 2", "60, 1"})
    void followingNextGivesEveryItemOnceAndNoEmptyPage(int limit, int pageCount) {
        var items = new ArrayList<String>();
        String cursor = "";
        for (int i = 0; i < pageCount; i++) {
            assertThat(cursor).isNotNull();
            JsonNode page = page("limit=" + limit + "&cursor=" + cursor);
            page.path("items").forEach(item -> items.add(item.asString()));
            cursor = page.hasNonNull("next") ? page.path("next").asString() : null;
        }

        assertThat(cursor).isNull();
        assertThat(items)
                .isEqualTo(
                        IntStream.rangeClosed(1, 60).mapToObj(Integer::toString).toList());
    }

    @ParameterizedTest
    @CsvSource({
        "limit=0, limit must be greater",
        "limit=201, limit must be less",
        "limit=ten, limit must be a whole number",
        "cursor=-1, cursor must be",
        "cursor=99999999999999999999, cursor must be"
    })
    void aBadLimitOrCursorIsNamed(String query, String detail) {
        VISITOR.get("/api/things?" + query).expectProblem(400, "invalid_request", detail);
    }

    @Test
    void aNewestFirstListStartsBeyondEveryId() {
        var firstPage = new Paging(null, null);

        assertThat(firstPage.beforeNumber()).isEqualTo(Long.MAX_VALUE);
        assertThat(firstPage.beforeTimeId()).isGreaterThan("f".repeat(28));
    }

    @Test
    void aCursorFitsOnlyItsOwnKindOfList() {
        String timeId = Ids.newTimeId();

        assertThat(new Paging(null, timeId).beforeTimeId()).isEqualTo(timeId);
        assertThatThrownBy(new Paging(null, timeId)::beforeNumber).hasMessageStartingWith("cursor must be");
        assertThatThrownBy(new Paging(null, "12")::beforeTimeId).hasMessageStartingWith("cursor must be");
    }

    private static JsonNode page(String query) {
        return VISITOR.get("/api/things?" + query).expect(200).json();
    }
}
