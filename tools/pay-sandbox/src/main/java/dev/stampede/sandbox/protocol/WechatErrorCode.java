package dev.stampede.sandbox.protocol;

/** The errors of WeChat Pay that the sandbox gives. */
public enum WechatErrorCode {
    PARAM_ERROR(400),
    INVALID_REQUEST(400),
    APPID_MCHID_NOT_MATCH(400),
    ORDER_CLOSED(400),
    ORDERPAID(400),
    NO_STATEMENT_EXIST(400),
    STATEMENT_CREATING(400),
    SIGN_ERROR(401),
    OUT_TRADE_NO_USED(403),
    NOT_ENOUGH(403),
    ORDER_NOT_EXIST(404),
    RESOURCE_NOT_EXISTS(404),
    FREQUENCY_LIMITED(429),
    SYSTEM_ERROR(500);

    private final int status;

    WechatErrorCode(int status) {
        this.status = status;
    }

    public WechatException because(String message) {
        return new WechatException(this, message);
    }

    int status() {
        return status;
    }
}
