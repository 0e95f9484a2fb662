package dev.stampede.sandbox.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Ends a call with one of WeChat's errors, and rolls back what the call wrote. It is expected, so it has no stack trace. */
public final class WechatException extends RuntimeException {

    private final WechatErrorCode code;

    WechatException(WechatErrorCode code, String message) {
        super(message, null, false, false);
        this.code = code;
    }

    public int status() {
        return code.status();
    }

    public byte[] body() {
        return WechatJson.write(new Body(code, String.valueOf(getMessage()))).getBytes(UTF_8);
    }

    private record Body(WechatErrorCode code, String message) {}
}
