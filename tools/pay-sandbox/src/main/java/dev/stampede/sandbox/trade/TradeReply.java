package dev.stampede.sandbox.trade;

import static java.util.Objects.requireNonNull;

import dev.stampede.sandbox.protocol.Merchant;
import dev.stampede.sandbox.protocol.WechatJson;
import org.jspecify.annotations.Nullable;

/** A trade as a query answers it, and as a callback carries it. */
record TradeReply(
        String appid,
        String mchid,
        String outTradeNo,
        TradeState tradeState,
        String tradeStateDesc,
        @Nullable String attach,
        @Nullable String transactionId,
        @Nullable String tradeType,
        @Nullable String bankType,
        @Nullable String successTime,
        @Nullable Payer payer,
        @Nullable Amount amount) {

    record Payer(String openid) {}

    record Amount(long total, long payerTotal, String currency, String payerCurrency) {}

    static TradeReply of(Trade trade, Merchant merchant) {
        boolean paid = trade.state().isPaid();
        return new TradeReply(
                merchant.appId(),
                merchant.merchantId(),
                trade.outTradeNo(),
                trade.state(),
                trade.state().description(),
                trade.attach(),
                trade.transactionId(),
                paid ? TradeType.ofCode(trade.codeUrl()).name() : null,
                paid ? "OTHERS" : null,
                paid ? WechatJson.time(requireNonNull(trade.paidAt())) : null,
                paid ? new Payer("sandbox-payer") : null,
                paid ? new Amount(trade.totalCents(), trade.totalCents(), "CNY", "CNY") : null);
    }
}
