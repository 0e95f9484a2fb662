package dev.stampede.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.base.Splitter;
import com.wechat.pay.java.service.billdownload.model.BillType;
import com.wechat.pay.java.service.billdownload.model.GetTradeBillRequest;
import com.wechat.pay.java.service.billdownload.model.TarType;
import com.wechat.pay.java.service.refund.model.AmountReq;
import com.wechat.pay.java.service.refund.model.CreateRequest;
import com.wechat.pay.java.service.refund.model.Status;
import dev.stampede.common.api.Ids;
import java.io.IOException;
import java.net.URI;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BillTest extends Scenario {

    private static final AtomicInteger DAYS_BACK = new AtomicInteger();

    private final LocalDate today = LocalDate.now(ZoneOffset.ofHours(8));

    /** No other test uses this day or its neighbours. */
    private final LocalDate day = today.minusDays(DAYS_BACK.addAndGet(4));

    @Test
    void aBillHasALineForEachPaymentAndRefundAndThenASummary() throws IOException {
        buy(number);
        String refundId = refund(6_800);
        payOn(number, day + " 01:02:03");
        sandbox.sql("UPDATE refunds SET created_at = ? WHERE out_trade_no = ?", day + " 02:00:00", number);
        String trade = ",`wx00000000000000d0,`1900000000,`0,`,`"
                + sdk.query(number).getTransactionId() + ",`" + number + ",`sandbox-payer,`NATIVE,";

        assertThat(lines(request(day)))
                .containsExactly(
                        "交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,货币种类,应结订单金额,代金券金额,"
                                + "微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率,订单金额,申请退款金额,费率备注",
                        "`" + day + " 09:02:03" + trade + "`SUCCESS,`OTHERS,`CNY,`268.00,`0.00,`0,`0,`0.00,`0.00,`,`,"
                                + "`Longjing tea 龙井茶,`,`1.61000,`0.60%,`268.00,`0.00,`",
                        "`" + day + " 10:00:00" + trade + "`REFUND,`OTHERS,`CNY,`0.00,`0.00,`" + refundId + ",`"
                                + number
                                + ",`68.00,`0.00,`ORIGINAL,`SUCCESS,`Longjing tea 龙井茶,`,`-0.41000,`0.60%,`0.00,`68.00,`",
                        "总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额",
                        "`2,`268.00,`68.00,`0.00,`1.20000,`268.00,`68.00");

        var request = request(day);
        request.setTarType(TarType.GZIP);
        assertThat(lines(request)).isEqualTo(lines(request(day)));
        request.setBillType(BillType.SUCCESS);
        assertThat(lines(request)).hasSize(4).endsWith("`1,`268.00,`1.61000,`268.00");
        request.setBillType(BillType.REFUND);
        assertThat(lines(request)).hasSize(4).endsWith("`1,`0.00,`68.00,`0.00,`-0.41000,`0.00,`68.00");
    }

    @Test
    void aDayEndsAtMidnightInChina() throws IOException {
        String next = Ids.newTimeId();
        buy(number);
        buy(next);
        payOn(number, day + " 15:59:59.999999");
        payOn(next, day + " 16:00:00");

        assertThat(lines(request(day))).hasSize(4).anyMatch(line -> line.contains(number));
        assertThat(lines(request(day.plusDays(1)))).hasSize(4).anyMatch(line -> line.contains(next));
    }

    @Test
    void theMerchantsTextStaysInItsColumn() throws IOException {
        var order = order(number);
        order.setDescription("a,`9.99,\r\n`b\\");
        order.setAttach("\",`");
        sandbox.pay(sdk.prepay(order));
        payOn(number, day + " 01:00:00");

        List<String> lines = lines(request(day));

        assertThat(lines).hasSize(4);
        assertThat(Splitter.on(',').splitToList(lines.get(1))).hasSize(27).endsWith("`268.00", "`0.00", "`");
    }

    @Test
    void todaysBillHasWhatWasPaidSoFar() throws IOException {
        String unpaid = Ids.newTimeId();
        sdk.prepay(order(unpaid));
        buy(number);
        String dayPaid = sdk.query(number).getSuccessTime().substring(0, 10);

        assertThat(String.join("\n", lines(request(dayPaid)))).contains(number).doesNotContain(unpaid);
    }

    @Test
    void aBillThatCannotBeHadSaysWhy() {
        assertThat(outcome(() -> sdk.bill(request(day)))).isEqualTo("400 NO_STATEMENT_EXIST");
        assertThat(outcome(() -> sdk.bill(request(today.plusDays(2))))).isEqualTo("400 INVALID_REQUEST");
        assertThat(outcome(() -> sdk.bill(request(today.minusDays(95))))).isEqualTo("400 INVALID_REQUEST");
        assertThat(outcome(() -> sdk.bill(request("20300131")))).isEqualTo("400 PARAM_ERROR");
        sandbox.faults("{\"holdBills\":true}");
        assertThat(outcome(() -> sdk.bill(request(day)))).isEqualTo("400 STATEMENT_CREATING");
        sandbox.faults("{\"errorRate\":1,\"errorCalls\":\"bill\"}");
        assertThat(outcome(() -> sdk.bill(request(day)))).isEqualTo("500 SYSTEM_ERROR");
    }

    @Test
    void bothCallsNeedTheMerchantsSignature() {
        buy(number);
        payOn(number, day + " 01:00:00");
        URI link = URI.create(sdk.billUrl(request(day)));

        assertThat(sandbox.get("/v3/bill/tradebill?bill_date=" + day).refusal()).isEqualTo("401 SIGN_ERROR");
        assertThat(sandbox.get(link.getPath() + "?" + link.getQuery()).refusal())
                .isEqualTo("401 SIGN_ERROR");
    }

    private static GetTradeBillRequest request(Object day) {
        var request = new GetTradeBillRequest();
        request.setBillDate(day.toString());
        return request;
    }

    private static List<String> lines(GetTradeBillRequest request) throws IOException {
        var bill = sdk.bill(request);
        try (var in = bill.getInputStream()) {
            String text = new String(in.readAllBytes(), UTF_8);
            assertThat(bill.verifyHash()).isTrue();
            return text.lines().toList();
        }
    }

    private static void payOn(String tradeNumber, String utcTime) {
        sandbox.sql("UPDATE trades SET paid_at = ? WHERE out_trade_no = ?", utcTime, tradeNumber);
    }

    /** Returns the refund's id, once it has succeeded. */
    private String refund(long cents) {
        var request = new CreateRequest();
        request.setOutTradeNo(number);
        request.setOutRefundNo(number);
        request.setAmount(new AmountReq());
        request.getAmount().setTotal((long) PRICE);
        request.getAmount().setRefund(cents);
        request.getAmount().setCurrency("CNY");
        String id = sdk.refund(request).getRefundId();
        await().until(() -> sdk.queryRefund(number).getStatus() == Status.SUCCESS);
        return id;
    }
}
