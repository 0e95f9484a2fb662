package dev.stampede.cli.terminal;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Shares from 0 to 1. They are decimals, because in binary 0.58 of 25 falls short of 14.5. */
public final class Shares {
    private Shares() {}

    public static BigDecimal parse(String flag, String text) {
        if (text.matches("\\d*[.,]?\\d+%?")) {
            var number = new BigDecimal(text.replace(',', '.').replace("%", ""));
            BigDecimal share = text.endsWith("%") ? number.movePointLeft(2) : number;
            if (share.compareTo(BigDecimal.ONE) <= 0) {
                return share;
            }
        }
        throw new Failure(flag + " must be a share from 0 to 1, such as 0.8 or 80%, not '" + text + "'");
    }

    /** That share of {@code whole}, rounded. */
    public static int among(int whole, BigDecimal share) {
        return share.multiply(BigDecimal.valueOf(whole))
                .setScale(0, RoundingMode.HALF_UP)
                .intValue();
    }
}
