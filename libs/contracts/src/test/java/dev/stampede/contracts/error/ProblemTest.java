package dev.stampede.contracts.error;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.json.JsonMapper;

class ProblemTest {

    record WithTickets(@JsonUnwrapped Problem problem, List<String> tickets) {}

    private static final JsonMapper JSON = JsonMapper.shared();
    private static final String FIELDS =
            "\"status\":409,\"title\":\"Conflict\",\"code\":\"sold_out\",\"detail\":\"The sale is sold out.\"";

    private final Problem soldOut = ErrorCode.SOLD_OUT.problem();

    @Test
    void theJsonHasExactlyFourFields() {
        assertThat(JSON.writeValueAsString(soldOut)).isEqualTo("{" + FIELDS + "}");
    }

    @Test
    void anAnswerCanAddFieldsBesideThem() {
        assertThat(JSON.writeValueAsString(new WithTickets(soldOut, List.of("a"))))
                .isEqualTo("{" + FIELDS + ",\"tickets\":[\"a\"]}");
    }

    @Test
    void aCauseKeepsItsGeneralCodeAndIsListedWithItsArguments() {
        assertThat(JSON.readTree(JSON.writeValueAsString(ErrorCode.TOO_LONG.problem("name", 200))))
                .isEqualTo(JSON.readTree("""
                        {"status": 400, "title": "Bad Request", "code": "invalid_request",
                         "detail": "name must have at most 200 characters.",
                         "errors": [{"field": "name", "code": "too_long", "args": {"max": 200}}]}"""));
    }

    @Test
    void anErrorComesBackFromJsonAsItWas() {
        ApiError error = ErrorCode.OUT_OF_STOCK.with("{left} $1 \\ 茶", 2, 3L);

        assertThat(JSON.readValue(JSON.writeValueAsString(error), ApiError.class))
                .isEqualTo(error);
        assertThat(error.detail()).isEqualTo("{left} $1 \\ 茶: 2 left, and the cart has 3.");
    }

    @Test
    void anIdIsATextAndALongTextIsCutBetweenCharacters() {
        assertThat(ErrorCode.UNKNOWN_ID.with("sale", 7L).args()).containsEntry("id", "7");
        assertThat(ErrorCode.NOT_ON_SALE.with("😀".repeat(600)).args()).containsEntry("name", "😀".repeat(500));
    }

    @ParameterizedTest
    @EnumSource
    void aGeneralCodeIsNoCauseOfAnotherAndNoPlaceholderIsUsedTwice(ErrorCode code) {
        assertThat(code.general().general()).isEqualTo(code.general());
        assertThat(code.placeholders()).doesNotHaveDuplicates();
    }

    @Test
    void aSharedProblemRemembersNoRequest() {
        soldOut.setInstance(URI.create("/api/orders/1"));

        assertThat(soldOut.getInstance()).isNull();
    }

    @Test
    void problemsWithDifferentCodesAreNotEqual() {
        assertThat(soldOut)
                .isEqualTo(ErrorCode.SOLD_OUT.problem())
                .hasSameHashCodeAs(ErrorCode.SOLD_OUT.problem())
                .isNotEqualTo(ErrorCode.ENDED.problem());
    }

    @Test
    void onlyARefusalThatMayPassSaysWhenToRetry() {
        assertThat(ErrorCode.UNAVAILABLE.problem().asException().getHeaders().get("Retry-After"))
                .containsExactly("1");
        assertThat(ErrorCode.RATE_LIMITED.problem().asException(30).getHeaders().get("Retry-After"))
                .containsExactly("30");
        assertThat(soldOut.asException().getHeaders().isEmpty()).isTrue();
    }

    @Test
    void theExceptionCarriesTheProblemAndNoStackTrace() {
        ProblemException exception = soldOut.asException();

        assertThat(exception.problem()).isSameAs(soldOut);
        assertThat(exception.getMessage()).isEqualTo("The sale is sold out.");
        assertThat(exception.getStackTrace()).isEmpty();
    }
}
