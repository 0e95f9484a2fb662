package dev.stampede.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.wechat.pay.java.service.payments.h5.model.Amount;
import com.wechat.pay.java.service.payments.h5.model.H5Info;
import com.wechat.pay.java.service.payments.h5.model.PrepayRequest;
import com.wechat.pay.java.service.payments.h5.model.SceneInfo;
import com.wechat.pay.java.service.payments.model.Transaction;
import java.net.URLEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class H5Test extends Scenario {
    @Test
    void aLinkLeadsToThePageThatPays() {
        String link = sdk.prepayH5(h5Order("203.0.113.7"));

        assertThat(sandbox.get(link).text()).contains("268.00");
        assertThat(sandbox.pay(link).status()).isEqualTo(200);
        assertThat(sdk.query(number).getTradeType()).isEqualTo(Transaction.TradeTypeEnum.MWEB);
    }

    @Test
    void itNeedsTheBuyersAddressAndANumberThatNoNativeTradeHas() {
        assertThat(outcome(() -> sdk.prepayH5(h5Order("a phone")))).isEqualTo("400 PARAM_ERROR");
        sdk.prepay(order(number));
        assertThat(outcome(() -> sdk.prepayH5(h5Order("203.0.113.7")))).isEqualTo("403 OUT_TRADE_NO_USED");
    }

    @ParameterizedTest
    @CsvSource({
        "http://shop.example/#/orders/1, /#/orders/1",
        "https://other.example/, /",
        "http://shop.example//other.example, ''",
        "javascript:alert(1), ''"
    })
    void theBuyerReturnsOnlyToAPageOfTheShop(String redirectUrl, String location) {
        String form = "codeUrl=" + URLEncoder.encode(sdk.prepayH5(h5Order("203.0.113.7")), UTF_8) + "&redirectUrl="
                + URLEncoder.encode(redirectUrl, UTF_8);

        var answer = sandbox.send("POST", "/sandbox", form, "Content-Type", "application/x-www-form-urlencoded");

        assertThat(answer.response().headers().firstValue("Location").orElse(""))
                .isEqualTo(location);
        assertThat(sandbox.view(number).number("paidCents")).isEqualTo(PRICE);
    }

    @Test
    void anOrdersRecordIsThatOfItsNewestTrade() {
        sdk.prepay(order(number));
        sdk.close(number);
        sdk.prepay(order(number + "-2"));

        assertThat(sandbox.view(number).json().path("tradeState").asString()).isEqualTo("NOTPAY");
    }

    private PrepayRequest h5Order(String address) {
        var request = new PrepayRequest();
        request.setAppid(Sdk.APP_ID);
        request.setMchid(Sdk.MERCHANT_ID);
        request.setOutTradeNo(number);
        request.setDescription("Longjing tea");
        request.setNotifyUrl(receiver.url());
        request.setAmount(new Amount());
        request.getAmount().setTotal(PRICE);
        request.setSceneInfo(new SceneInfo());
        request.getSceneInfo().setPayerClientIp(address);
        request.getSceneInfo().setH5Info(new H5Info());
        request.getSceneInfo().getH5Info().setType("Wap");
        return request;
    }
}
