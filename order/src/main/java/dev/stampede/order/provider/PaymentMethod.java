package dev.stampede.order.provider;

import dev.stampede.contracts.WireName;
import java.time.Duration;

/** How the buyer's phone reaches the provider. The names are WeChat Pay's. */
public enum PaymentMethod implements WireName {
    /** The phone scans a QR code on another screen. */
    NATIVE(Duration.ofMinutes(110)),
    /** The phone's browser follows a link, which opens WeChat. */
    H5(Duration.ofMinutes(4));

    private final long codeLifeSeconds;

    PaymentMethod(Duration codeLife) {
        this.codeLifeSeconds = codeLife.toSeconds();
    }

    /** How long one code is handed out. The provider's QR codes last two hours, and its links five minutes. */
    public Duration codeLife() {
        return Duration.ofSeconds(codeLifeSeconds);
    }
}
