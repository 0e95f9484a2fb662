package dev.stampede.sandbox.bill;

import com.google.common.base.Splitter;
import java.util.List;

/** The three kinds of trade bill, with WeChat Pay's headings. {@link BillRow#values} says what they mean. */
enum BillType {
    ALL(
            "微信退款单号,商户退款单号,退款金额,充值券退款金额,退款类型,退款状态,商品名称,商户数据包,手续费,费率,订单金额,申请退款金额,费率备注",
            "总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额"),
    SUCCESS("商品名称,商户数据包,手续费,费率,订单金额,费率备注", "总交易单数,应结订单总金额,手续费总金额,订单总金额"),
    REFUND("退款申请时间,退款成功时间," + ALL.laterHeadings, ALL.summaryHeadings);

    private static final String FIRST_HEADINGS =
            "交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型,交易状态,付款银行,货币种类,应结订单金额,代金券金额,";

    private final String laterHeadings;
    private final String summaryHeadings;

    BillType(String laterHeadings, String summaryHeadings) {
        this.laterHeadings = laterHeadings;
        this.summaryHeadings = summaryHeadings;
    }

    List<String> headings() {
        return Splitter.on(',').splitToList(FIRST_HEADINGS + laterHeadings);
    }

    List<String> summaryHeadings() {
        return Splitter.on(',').splitToList(summaryHeadings);
    }

    boolean includes(BillRow row) {
        return this == ALL || row.isRefund() == (this == REFUND);
    }
}
