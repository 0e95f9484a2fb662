package dev.stampede.order.wechat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.ProviderSettings;
import dev.stampede.testkit.Workspace;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** The settings for a real merchant. No test here makes a call. */
class MerchantSelectorTest {

    private final Map<String, Object> variables = new HashMap<>(Map.of(
            "STAMPEDE_DEMO", "false",
            "STAMPEDE_WECHAT_APP_ID", " wx1 ",
            "STAMPEDE_WECHAT_MERCHANT_ID", "19",
            "STAMPEDE_WECHAT_MERCHANT_SERIAL", "AB",
            "STAMPEDE_WECHAT_PRIVATE_KEY",
                    Workspace.secret("order/merchant-private-key").replace("\n", "\r\n"),
            "STAMPEDE_WECHAT_PUBLIC_KEY_ID", "PUB_KEY_ID_1",
            "STAMPEDE_WECHAT_PUBLIC_KEY", Workspace.secret("order/sandbox-public-key"),
            "STAMPEDE_WECHAT_API_V3_KEY", "k".repeat(32) + "\n",
            "STAMPEDE_WECHAT_NOTIFY_URL", "https://shop.example/api/payments/wechat/notify"));

    @Test
    void theDocumentedVariablesMakeAMerchantHoweverTheyWerePasted() {
        Merchant merchant = selector().sdk().merchant();
        assertThat(merchant.appId()).isEqualTo("wx1");
        assertThat(merchant.toString()).doesNotContain("kkk", "PRIVATE");
    }

    @ParameterizedTest
    @CsvSource({
        "STAMPEDE_WECHAT_MERCHANT_SERIAL, '', merchant-serial is missing",
        "STAMPEDE_WECHAT_API_V3_KEY, short, 32 characters",
        "STAMPEDE_WECHAT_PRIVATE_KEY, /keys/apiclient_key.pem, text of the PEM file",
        "STAMPEDE_WECHAT_NOTIFY_URL, https://shop.example/notify?a=1, no query",
        "STAMPEDE_DEMO, true, STAMPEDE_DEMO=false"
    })
    void aBadSettingIsNamed(String variable, String value, String message) {
        variables.put(variable, value);
        assertThatThrownBy(this::selector).hasStackTraceContaining(message);
    }

    @Test
    void aShopWithNoMerchantStartsAndSaysWhyItTakesNoMoney() {
        variables.keySet().removeIf(name -> name.contains("WECHAT"));
        MerchantSelector selector = selector();
        assertThatThrownBy(selector::sdk)
                .isInstanceOf(ProviderFailure.class)
                .hasMessageContaining("no WeChat Pay merchant");
    }

    private MerchantSelector selector() {
        var environment = new StandardEnvironment();
        String name = StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME;
        environment.getPropertySources().replace(name, new SystemEnvironmentPropertySource(name, variables));
        return new MerchantSelector(environment, new ProviderSettings(150, Duration.ofSeconds(5)));
    }
}
