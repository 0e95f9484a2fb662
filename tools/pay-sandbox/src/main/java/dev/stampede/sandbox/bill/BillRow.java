package dev.stampede.sandbox.bill;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNullElse;

import com.google.common.escape.Escaper;
import com.google.common.escape.Escapers;
import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.trade.TradeType;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A payment or a refund in a bill.
 *
 * @param occurredAt when the payment was made, or the refund accepted
 */
record BillRow(
        Instant occurredAt,
        String transactionId,
        String outTradeNo,
        String codeUrl,
        String description,
        @Nullable String attach,
        long paidCents,
        long refundCents,
        @Nullable String refundId,
        @Nullable String outRefundNo,
        @Nullable String refundStatus,
        @Nullable Instant refundedAt) {

    static final ZoneOffset CHINA = ZoneOffset.ofHours(8);

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(CHINA);

    /** Keeps the merchant's text within its column and its line. */
    private static final Escaper TEXT = Escapers.builder()
            .addEscape('\\', "\\\\")
            .addEscape(',', "\\ ")
            .addEscape('`', "\\`")
            .addEscape('"', "\\\"")
            .addEscape('\'', "\\'")
            .addEscape('\t', "\\t")
            .addEscape('\r', "\\r")
            .addEscape('\n', "\\n")
            .build();

    boolean isRefund() {
        return outRefundNo != null;
    }

    /** 0.6%, to the nearest cent. A refund gives the fee back. */
    long feeCents() {
        return isRefund() ? -((refundCents * 6 + 500) / 1000) : (paidCents * 6 + 500) / 1000;
    }

    /** By heading. */
    Map<String, String> values(Merchant merchant) {
        return Map.ofEntries(
                entry("交易时间", TIME.format(occurredAt)),
                entry("公众账号ID", merchant.appId()),
                entry("商户号", merchant.merchantId()),
                entry("特约商户号", "0"), // sub-merchant
                entry("设备号", ""), // device
                entry("微信订单号", transactionId),
                entry("商户订单号", outTradeNo),
                entry("用户标识", "sandbox-payer"),
                entry("交易类型", TradeType.ofCode(codeUrl).name()),
                entry("交易状态", isRefund() ? "REFUND" : "SUCCESS"),
                entry("付款银行", "OTHERS"), // bank
                entry("货币种类", "CNY"),
                entry("应结订单金额", yuan(paidCents)), // after coupons
                entry("代金券金额", yuan(0)), // coupons
                entry("退款申请时间", TIME.format(occurredAt)),
                entry("退款成功时间", refundedAt == null ? "" : TIME.format(refundedAt)),
                entry("微信退款单号", requireNonNullElse(refundId, "0")),
                entry("商户退款单号", requireNonNullElse(outRefundNo, "0")),
                entry("退款金额", yuan(refundCents)), // after coupons
                entry("充值券退款金额", yuan(0)), // coupons refunded
                entry("退款类型", isRefund() ? "ORIGINAL" : ""), // back the way it came
                entry("退款状态", refundStatusName()),
                entry("商品名称", TEXT.escape(description)),
                entry("商户数据包", TEXT.escape(requireNonNullElse(attach, ""))),
                entry("手续费", feeYuan(feeCents())),
                entry("费率", "0.60%"), // the fee's rate
                entry("订单金额", yuan(paidCents)),
                entry("申请退款金额", yuan(refundCents)),
                entry("费率备注", "")); // a note on the rate
    }

    static String yuan(long cents) {
        return BigDecimal.valueOf(cents, 2).toPlainString();
    }

    /** Fees are written with five decimals. */
    static String feeYuan(long cents) {
        return yuan(cents) + "000";
    }

    /** A bill has other names than a query for the two ways in which a refund fails. */
    private String refundStatusName() {
        String status = requireNonNullElse(refundStatus, "");
        return switch (status) {
            case "CLOSED" -> "FAIL";
            case "ABNORMAL" -> "CHANGE";
            default -> status;
        };
    }
}
