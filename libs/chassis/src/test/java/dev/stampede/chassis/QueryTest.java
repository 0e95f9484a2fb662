package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            limit[0]=1        | Write limit without an index.
            limit[=1          | Write limit without an index.
            ids[0]=1          | Write ids without an index.
            limit=1&limit=2   | limit must be given only once.
            limit=1&limit[]=2 | limit must be given only once.
            q=tea&q=tea       | q must be given only once.
            """)
    void aQueryThatWouldBeAGuessIsRefused(String query, String detail) {
        ADMIN.get("/api/search?" + query).expectProblem(400, "invalid_request", detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ids=1&ids=2     | ["","1+2","50"]
            ids[]=1&ids[]=2 | ["","1+2","50"]
            limit=3&limit=3 | ["","","3"]
            q=&limit=       | ["","","50"]
            """)
    void aQueryThatIsClearIsAccepted(String query, String understood) {
        assertThat(ADMIN.get("/api/admin/search?" + query).expect(200).json().path("items"))
                .hasToString(understood);
    }

    @ParameterizedTest
    @ValueSource(strings = {"utm_source", "Limit", "limit.size", "a[0].b", "class.name", "["})
    void onlyAnAdminsListRefusesAnUnknownName(String name) {
        ADMIN.get("/api/admin/search?" + name + "=1")
                .expectProblem(
                        400, "invalid_request", name + " is not a parameter here. These are: [cursor, ids, limit, q].");
        ADMIN.get("/api/search?" + name + "=1").expect(200);
        ADMIN.get("/api/admin/me?" + name + "=1").expect(200);
    }

    @Test
    void aListWithoutPagesStillAllowsLimitAndCursor() {
        ADMIN.get("/api/admin/short-list?limit=10&cursor=").expect(200);
        ADMIN.get("/api/admin/short-list?q=tea").expectProblem(400, "invalid_request", "q is not a parameter");
    }

    @Test
    void aHeaderIsNotAParameter() {
        assertThat(ADMIN.withHeader("Limit", "1").get("/api/things").json().path("items"))
                .hasSize(50);
    }
}
