package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.BUYER;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorAnswersTest {

    @Test
    void aThrownProblemIsTheWholeAnswer() {
        var answer = BUYER.get("/api/refusals/409").expectProblem(409, "ended", "The sale has ended.");

        assertThat(answer.response().body())
                .isEqualTo(
                        "{\"status\":409,\"title\":\"Conflict\",\"code\":\"ended\",\"detail\":\"The sale has ended.\"}");
    }

    @Test
    void aRefusalThatMayPassSaysWhenToRetry() {
        assertThat(BUYER.get("/api/refusals/429").expect(429).header("Retry-After"))
                .isEqualTo("30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                                   | count is required. name is required.
            {"name": "a", "count": 0}                            | count must be greater than or equal to 1.
            {"name": "a", "count": 1.5}                          | count must be a whole number.
            {"name": "a", "cuont": 1}                            | cuont is not a field here.
            {"name": "a", "count": 1, "colour": 0}               | colour must be one of [red, green].
            {"name": "a", "count": 1, "at": "2030-01-01T10:00"}  | at must be a time with its offset
            {"name":                                             | not valid JSON
            ''                                                   | needs a JSON object
            """)
    void aBadBodyIsToldItsFault(String body, String detail) {
        BUYER.post("/api/things", body).expectProblem(400, "invalid_request", detail);
    }

    @Test
    void aBadQueryIsToldItsFault() {
        BUYER.get("/api/colour?colour=Green").expect(200);
        BUYER.get("/api/colour?colour=blue").expectProblem(400, "invalid_request", "one of [red, green]");
        BUYER.get("/api/colour?colour=%FF").expectProblem(400, "invalid_request", "UTF-8");
    }

    @Test
    void springsOwnRefusalsHaveTheSameShape() {
        BUYER.get("/api/nothing").expectProblem(404, "not_found", "/api/nothing");
        BUYER.send("DELETE", "/api/things", "").expectProblem(405, "invalid_request", "DELETE");
        BUYER.withHeader("Content-Type", "text/plain")
                .post("/api/things", "{}")
                .expectProblem(415, "invalid_request", "application/json");
    }

    @Test
    void tomcatsOwnRefusalsHaveTheSameShape() {
        BUYER.send("TRACE", "/api/things", "").expectProblem(405, "invalid_request", "TRACE");
    }

    @Test
    void theAcceptHeaderChangesNoAnswer() {
        var browser = BUYER.withHeader("Accept", "text/html");

        assertThat(browser.get("/api/me").expect(200).header("Content-Type")).isEqualTo("application/json");
        browser.get("/api/refusals/409").expectProblem(409, "ended", "The sale has ended.");
    }

    @Test
    void aBugIsA500ThatRevealsNothing() {
        var answer = BUYER.get("/api/bug").expectProblem(500, "internal_error", "log");

        assertThat(answer.response().body()).doesNotContain("private detail", "IllegalStateException");
    }

    @Test
    void everyErrorIsCountedByItsCode() {
        BUYER.get("/api/refusals/409").expect(409);

        assertThat(BUYER.get("/actuator/prometheus").response().body())
                .contains("stampede_refusals_total{code=\"ended\"}");
    }

    @Test
    void aMistakeInOurSqlIsABugAndNoOutage() {
        BUYER.get("/api/bad-sql").expectProblem(500, "internal_error", "bug");
    }
}
