package dev.stampede.sandbox.refund;

import static java.util.Objects.requireNonNull;

import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.protocol.WechatJson;
import dev.stampede.sandbox.trade.Trade;
import org.jspecify.annotations.Nullable;

/** A refund as WeChat shows it. A reply has {@code status}; a callback has {@code refund_status} and {@code mchid}. */
record RefundReply(
        @Nullable String mchid,
        String refundId,
        String outRefundNo,
        String transactionId,
        String outTradeNo,
        @Nullable String status,
        @Nullable String refundStatus,
        String channel,
        String userReceivedAccount,
        String createTime,
        @Nullable String successTime,
        Amount amount) {

    record Amount(long total, long refund, long payerTotal, long payerRefund, String currency) {}

    static RefundReply of(Refund refund, Trade trade) {
        return of(refund, trade, null, refund.status().name(), null);
    }

    private static RefundReply of(
            Refund refund,
            Trade trade,
            @Nullable String mchid,
            @Nullable String status,
            @Nullable String refundStatus) {
        return new RefundReply(
                mchid,
                refund.refundId(),
                refund.outRefundNo(),
                requireNonNull(trade.transactionId()),
                trade.outTradeNo(),
                status,
                refundStatus,
                "ORIGINAL",
                "支付用户零钱",
                WechatJson.time(refund.createdAt()),
                refund.status() == Refund.Status.SUCCESS ? WechatJson.time(requireNonNull(refund.endedAt())) : null,
                new Amount(trade.totalCents(), refund.refundCents(), trade.totalCents(), refund.refundCents(), "CNY"));
    }

    static RefundReply forCallback(Refund refund, Trade trade, Merchant merchant) {
        return of(refund, trade, merchant.merchantId(), null, refund.status().name());
    }
}
