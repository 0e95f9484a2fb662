package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.BUYER;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBodyTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"gift": 2}              | gift must be true or false.
            {"gift": -1}             | gift must be true or false.
            {"gift": ""}             | gift must be true or false.
            {"count": ""}            | count must be a whole number.
            {"count": " "}           | count must be a whole number.
            {"count": "null"}        | count must be a whole number.
            {"cents": ""}            | cents must be a whole number.
            {"rate": ""}             | rate must be a number.
            {"count": 1, "count": 2} | Duplicate Object property "count"
            {"note": "a\\ud800"}     | note must be valid Unicode
            {"note": "\\udc00\\ud800"} | note must be valid Unicode
            """)
    void aValueThatWouldBeAGuessIsRefused(String body, String detail) {
        BUYER.post("/api/options", body).expectProblem(400, "invalid_request", detail);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gift  | 1                | true
            gift  | 0                | false
            gift  | "True"           | true
            count | " 2 "            | 2
            count | null             | null
            rate  | 1                | 1.0
            note  | 7                | "7"
            note  | ""               | ""
            note  | "\\u0000"        | "\\u0000"
            note  | "\\ud83c\\udf75" | "🍵"
            """)
    void aValueThatIsClearIsAccepted(String field, String given, String understood) {
        var answer =
                BUYER.post("/api/options", "{\"" + field + "\":" + given + "}").expect(200);

        assertThat(String.valueOf(answer.json().get(field))).isEqualTo(understood);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, ' ', 0xA0, 0x200B, 0x3000, 0x3164, 0xFE0F, 0xFEFF})
    void aTitleMustShowSomething(int invisible) {
        String nothing = Character.toString(invisible).repeat(2);

        BUYER.post("/api/options", Map.of("title", nothing))
                .expectProblem(400, "invalid_request", "title must have a visible character.");
        BUYER.post("/api/options", Map.of("title", nothing + "🍵")).expect(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "multipart/form-data",
                "multipart/form-data; boundary=x",
                "application/x-www-form-urlencoded",
                "*/*",
                "application/*+json",
                "application/json; charset=unknown",
                "json"
            })
    void aTypeThatIsNotJsonIsRefusedOnlyWhereABodyIsRead(String type) {
        var caller = BUYER.withHeader("Content-Type", type);

        caller.post("/api/options", "%zz").expectProblem(415, "invalid_request", "application/json");
        caller.send("PUT", "/api/options", "%zz").expectProblem(415, "invalid_request", "application/json");
        caller.post("/api/no-body", "%zz").expect(200);
    }

    @Test
    void aListIgnoresTheTypeUnlessItIsBrokenMultipart() {
        BUYER.withHeader("Content-Type", "*/*").get("/api/things?limit=1").expect(200);
        BUYER.withHeader("Content-Type", "multipart/form-data")
                .get("/api/things?limit=1")
                .expectProblem(415, "invalid_request", "multipart");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Application/JSON", "application/json; charset=utf-8", "application/merge-patch+json"})
    void everySpellingOfJsonIsRead(String type) {
        BUYER.withHeader("Content-Type", type).post("/api/options", "{}").expect(200);
    }
}
