package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import dev.stampede.common.api.Json;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SignatureTest extends Scenario {

    private static final String PREPAY = "/v3/pay/transactions/native";

    private final String close = "/v3/pay/transactions/out-trade-no/" + number + "/close";
    private final String closeBody = Json.write(Map.of("mchid", Sdk.MERCHANT_ID));

    @Test
    void aCallSignedWithAnotherKeyDoesNothing() {
        var stranger = new Sdk("auth/jwt-private-key");
        sdk.prepay(order(number));

        assertThat(outcome(() -> stranger.close(number))).isEqualTo("401 SIGN_ERROR");
        assertThat(outcome(() -> stranger.query(number))).isEqualTo("401 SIGN_ERROR");
        assertThat(outcome(() -> stranger.queryRefund(number))).isEqualTo("401 SIGN_ERROR");
        assertThat(sandbox.view(number).number("queries")).isZero();
        assertThat(state()).isEqualTo(TradeStateEnum.NOTPAY);
    }

    @Test
    void aSignatureHoldsOnlyForItsOwnPathBodyMerchantAndTime() {
        String good = authorization(close, closeBody, 0);
        List<String> bad = List.of(
                "Bearer token",
                authorization(PREPAY, closeBody, 0),
                authorization(close, closeBody + " ", 0),
                authorization(close, closeBody, -330),
                authorization(close, closeBody, 330),
                good.replace(Sdk.SERIAL, "1"),
                good.replace("mchid=\"", "mchid=\"1"),
                good.replace("signature=\"", "signature=\"!"),
                good.replace("nonce_str", "other"));

        assertThat(bad).map(header -> post(close, closeBody, header).refusal()).containsOnly("401 SIGN_ERROR");
        assertThat(sandbox.send("POST", close, closeBody).refusal()).isEqualTo("401 SIGN_ERROR");
        assertThat(sandbox.send("POST", close, closeBody).response().headers().firstValue("WWW-Authenticate"))
                .contains("WECHATPAY2-SHA256-RSA2048");
        assertThat(post(close, closeBody, good).status()).isEqualTo(204);
    }

    @Test
    void aSignedBodyThatMakesNoSenseIsAParameterError() {
        assertThat(List.of("", "null", "[]", "{", "{}", "{\"amount\":{\"total\":1.5}}", " ".repeat(70_000)))
                .map(body -> post(PREPAY, body, authorization(PREPAY, body, 0)).refusal())
                .containsOnly("400 PARAM_ERROR");
    }

    private static Sandbox.Answer post(String path, String body, String authorization) {
        return sandbox.send("POST", path, body, "Authorization", authorization);
    }

    private static String authorization(String path, String body, int secondsAhead) {
        long time = Instant.now().getEpochSecond() + secondsAhead;
        String message = String.join("\n", "POST", path, Long.toString(time), "n", body, "");
        return "WECHATPAY2-SHA256-RSA2048 mchid=\"%s\",nonce_str=\"n\",timestamp=\"%d\",serial_no=\"%s\",signature=\"%s\""
                .formatted(
                        Sdk.MERCHANT_ID,
                        time,
                        Sdk.SERIAL,
                        sdk.config.createSigner().sign(message).getSign());
    }
}
