package dev.stampede.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import java.net.URLEncoder;
import org.junit.jupiter.api.Test;

class PhoneTest extends Scenario {

    @Test
    void thePageShowsWhatIsBoughtAsTextAndPaysOnlyWhenAsked() {
        var order = order(number);
        order.setDescription("<b>茶</b> 100%");
        String form = "codeUrl=" + URLEncoder.encode(sdk.prepay(order), UTF_8);
        assertThat(sandbox.get("/sandbox").text()).contains("name=\"codeUrl\"");

        var page = sandbox.get("/sandbox?" + form);

        assertThat(page.text())
                .contains("&lt;b&gt;茶&lt;/b&gt; 100%", "¥268.00", "<button>Pay</button>")
                .doesNotContain("<b>", "<script");
        assertThat(page.response()
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .startsWith("default-src 'none'");
        assertThat(state()).isEqualTo(TradeStateEnum.NOTPAY);

        assertThat(submit(form).text()).contains("You paid ¥268.00").doesNotContain("<b>");
        assertThat(submit(form).text()).contains("already paid");
        assertThat(state()).isEqualTo(TradeStateEnum.SUCCESS);
    }

    @Test
    void thePageExplainsARefusalInASentence() {
        String form = "codeUrl=" + URLEncoder.encode(sdk.prepay(order(number)), UTF_8);
        sdk.close(number);

        assertThat(submit(form).text()).contains("<html", "The shop has closed this payment.");
        assertThat(sandbox.get("/sandbox?lang=zh-CN&back=/%23/orders/1&" + form).text())
                .contains("商城已关闭这笔支付", "href=\"/#/orders/1\"")
                .doesNotContain("<button");
        assertThat(sandbox.get("/sandbox?codeUrl=x").text()).contains("<html", "no such code");
    }

    @Test
    void aProgramIsRefusedWithAProblem() {
        assertThat(sandbox.pay("weixin://wxpay/bizpayurl?pr=unknown").refusal()).isEqualTo("404 not_found");
        assertThat(sandbox.send("POST", "/sandbox/pay", "{}").refusal()).isEqualTo("400 invalid_request");
    }

    private static Sandbox.Answer submit(String form) {
        return sandbox.send("POST", "/sandbox", form, "Content-Type", "application/x-www-form-urlencoded");
    }
}
