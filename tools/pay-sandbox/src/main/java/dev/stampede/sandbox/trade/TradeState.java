package dev.stampede.sandbox.trade;

/** NOTPAY → SUCCESS → REFUND, or NOTPAY → CLOSED. An expired trade stays NOTPAY until the merchant closes it. */
public enum TradeState {
    NOTPAY("订单未支付"),
    SUCCESS("支付成功"),
    REFUND("转入退款"),
    CLOSED("订单已关闭");

    private final String description;

    TradeState(String description) {
        this.description = description;
    }

    public boolean isPaid() {
        return this == SUCCESS || this == REFUND;
    }

    String description() {
        return description;
    }
}
