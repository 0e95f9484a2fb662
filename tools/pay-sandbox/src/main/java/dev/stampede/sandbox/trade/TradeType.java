package dev.stampede.sandbox.trade;

import java.time.Duration;

/** How a trade is paid. MWEB is WeChat's name for H5 in its replies. */
public enum TradeType {
    NATIVE("weixin://wxpay/bizpayurl?pr=", 120),
    /** Its link is a path, because the sandbox cannot know at which address the buyer's browser reaches the shop. */
    MWEB("/sandbox/h5?prepay_id=", 5);

    private final String codePrefix;
    private final int codeLifeMinutes;

    TradeType(String codePrefix, int codeLifeMinutes) {
        this.codePrefix = codePrefix;
        this.codeLifeMinutes = codeLifeMinutes;
    }

    public static TradeType ofCode(String code) {
        return code.startsWith(MWEB.codePrefix) ? MWEB : NATIVE;
    }

    public String code(String id) {
        return codePrefix + id;
    }

    Duration codeLife() {
        return Duration.ofMinutes(codeLifeMinutes);
    }
}
