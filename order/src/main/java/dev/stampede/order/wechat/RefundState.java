package dev.stampede.order.wechat;

/**
 * The provider's record of a refund.
 *
 * @param status PROCESSING, SUCCESS, or CLOSED or ABNORMAL, which need a person
 */
public record RefundState(String status, long cents) {

    public boolean isDone() {
        return status.equals("SUCCESS");
    }

    public boolean isUnderWay() {
        return status.equals("PROCESSING");
    }
}
