package dev.stampede.order.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.order.OrderService;
import dev.stampede.order.ProviderStub;
import dev.stampede.order.ProviderStub.Call;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class MerchantCheckTest {
    private final ProviderStub provider = OrderService.SHARED.provider;

    @AfterEach
    void answerNormally() {
        provider.answerNormally(Call.PREPAY, "chk*");
    }

    @Test
    void aTradeOfOneFenIsOpenedAndLeftClosed() {
        JsonNode check = check();

        String number = check.path("tradeNumber").asString();
        assertThat(check.path("ok").asBoolean()).isTrue();
        assertThat(provider.prepays(number).getFirst().at("/amount/total").asInt())
                .isEqualTo(1);
        assertThat(provider.tradeState(number)).isEqualTo("CLOSED");
    }

    @ParameterizedTest
    @CsvSource({"401, SIGN_ERROR, private key", "400, APPID_MCHID_NOT_MATCH, app id", "403, NO_AUTH, merchant platform"
    })
    void aRefusalNamesTheSettingToLookAt(int status, String code, String setting) {
        provider.refuse(Call.PREPAY, "chk*", status, code);

        JsonNode check = check();

        assertThat(check.path("ok").asBoolean()).isFalse();
        assertThat(check.findValuesAsString("detail"))
                .singleElement()
                .asString()
                .contains(code, setting);
    }

    @Test
    void aReplyThatCannotBeVerifiedPointsAtThePublicKey() {
        provider.answerUnsigned(Call.PREPAY, "chk*", 200, "{}");

        assertThat(check().at("/steps/0/detail").asString()).contains("public key");
    }

    private static JsonNode check() {
        return OrderService.SHARED
                .asAdmin()
                .post("/api/admin/payments/check")
                .expect(200)
                .body();
    }
}
