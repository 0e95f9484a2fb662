package dev.stampede.common.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemTest {

    record WithTickets(@JsonUnwrapped Problem problem, List<String> tickets) {}

    private static final String FIELDS =
            "\"status\":409,\"title\":\"Conflict\",\"code\":\"sold_out\",\"detail\":\"Gone.\"";

    private final Problem soldOut = Problem.of(409, "sold_out", "Gone.");

    @Test
    void theJsonHasExactlyFourFields() {
        assertThat(Json.write(soldOut)).isEqualTo("{" + FIELDS + "}");
    }

    @Test
    void anAnswerCanAddFieldsBesideThem() {
        assertThat(Json.write(new WithTickets(soldOut, List.of("a"))))
                .isEqualTo("{" + FIELDS + ",\"tickets\":[\"a\"]}");
    }

    @ParameterizedTest
    @CsvSource({
        "400, invalid_request",
        "401, unauthenticated",
        "403, forbidden",
        "404, not_found",
        "405, invalid_request",
        "413, too_large",
        "429, rate_limited",
        "500, internal_error",
        "503, unavailable"
    })
    void eachStatusHasAGeneralCode(int status, String code) {
        assertThat(Problem.of(status, "Why.").code()).isEqualTo(code);
    }

    @Test
    void aSharedProblemRemembersNoRequest() {
        soldOut.setInstance(URI.create("/api/orders/1"));

        assertThat(soldOut.getInstance()).isNull();
    }

    @Test
    void problemsWithDifferentCodesAreNotEqual() {
        assertThat(soldOut)
                .isEqualTo(Problem.of(409, "sold_out", "Gone."))
                .hasSameHashCodeAs(Problem.of(409, "sold_out", "Gone."))
                .isNotEqualTo(Problem.of(409, "ended", "Gone."));
    }

    @Test
    void onlyARefusalThatMayPassSaysWhenToRetry() {
        assertThat(Problem.of(503, "Busy.").asException().getHeaders().get("Retry-After"))
                .containsExactly("1");
        assertThat(Problem.of(429, "Too fast.").asException(30).getHeaders().get("Retry-After"))
                .containsExactly("30");
        assertThat(soldOut.asException().getHeaders().isEmpty()).isTrue();
    }

    @Test
    void theExceptionCarriesTheProblemAndNoStackTrace() {
        ProblemException exception = soldOut.asException();

        assertThat(exception.problem()).isSameAs(soldOut);
        assertThat(exception.getMessage()).isEqualTo("Gone.");
        assertThat(exception.getStackTrace()).isEmpty();
    }
}
