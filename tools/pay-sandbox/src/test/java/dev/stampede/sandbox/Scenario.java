package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.wechat.pay.java.core.exception.ServiceException;
import com.wechat.pay.java.service.payments.model.Transaction.TradeStateEnum;
import com.wechat.pay.java.service.payments.nativepay.model.Amount;
import com.wechat.pay.java.service.payments.nativepay.model.PrepayRequest;
import dev.stampede.common.api.Ids;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** What each test starts with: a new trade number, a receiver of its own, and no faults. */
abstract class Scenario {

    static final int PRICE = 26_800;
    static final Sandbox sandbox = Sandbox.SHARED;
    static final Sdk sdk = new Sdk("order/merchant-private-key");

    final String number = Ids.newTimeId();
    final Receiver receiver = new Receiver();

    @AfterEach
    void tidy() {
        sandbox.faults("{}");
        // Or a retry would go to a port that something else may have by then.
        sandbox.sql("DELETE FROM callbacks");
        receiver.close();
    }

    PrepayRequest order(String number) {
        var request = new PrepayRequest();
        request.setAppid(Sdk.APP_ID);
        request.setMchid(Sdk.MERCHANT_ID);
        request.setOutTradeNo(number);
        request.setDescription("Longjing tea 龙井茶");
        request.setNotifyUrl(receiver.url());
        request.setAmount(new Amount());
        request.getAmount().setTotal(PRICE);
        return request;
    }

    void buy(String number) {
        assertThat(sandbox.pay(sdk.prepay(order(number))).status()).isEqualTo(200);
    }

    TradeStateEnum state() {
        return sdk.query(number).getTradeState();
    }

    void runOut(String column) {
        sandbox.sql("UPDATE trades SET " + column + " = UTC_TIMESTAMP() WHERE out_trade_no = ?", number);
    }

    void awaitCounter(String counter, long value) {
        await().untilAsserted(
                        () -> assertThat(sandbox.view(number).number(counter)).isEqualTo(value));
    }

    /** "ok", or the status and code of WeChat's error, such as "400 ORDERPAID". */
    static String outcome(Runnable call) {
        try {
            call.run();
            return "ok";
        } catch (ServiceException e) {
            assertThat(e.getErrorMessage()).isNotBlank();
            return e.getHttpStatusCode() + " " + e.getErrorCode();
        }
    }

    static <T> List<T> atOnce(int count, IntFunction<T> call) {
        var calls = IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(() -> call.apply(i), Thread::startVirtualThread))
                .toList();
        return calls.stream().map(CompletableFuture::join).toList();
    }
}
