package dev.stampede.cli.load;

import dev.stampede.cli.terminal.Failure;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * Who pays, and how long they have.
 *
 * @param share of the winners, from 0 to 1; a decimal, because in binary 0.58 of 25 falls short of 14.5
 */
record PayPlan(BigDecimal share, int withinSeconds) {
    // The shop makes at most 150 provider calls a second, and its polls take their part of those.
    private static final int PAYERS_PER_SECOND = 50;
    // For a shop that has just started, and is busy with the crowd as well.
    private static final int SPARE_SECONDS = 15;

    /** Unless a time is given, allows enough for the payers among {@code winners} who all win at once. */
    static PayPlan of(String shareText, @Nullable Integer withinSeconds, int winners) {
        BigDecimal share = parseShare(shareText);
        int enough = SPARE_SECONDS + Math.ceilDiv(payersAmong(winners, share), PAYERS_PER_SECOND);
        return new PayPlan(share, withinSeconds == null ? enough : withinSeconds);
    }

    /**
     * Whether the nth winner pays, counting from 1. One does whenever the rounded share goes up, so the number of
     * payers is exact without knowing how many winners there will be.
     */
    boolean pays(int nthWinner) {
        return payersAmong(nthWinner, share) > payersAmong(nthWinner - 1, share);
    }

    private static int payersAmong(int winners, BigDecimal share) {
        return share.multiply(BigDecimal.valueOf(winners))
                .setScale(0, RoundingMode.HALF_UP)
                .intValue();
    }

    private static BigDecimal parseShare(String text) {
        if (text.matches("\\d*[.,]?\\d+%?")) {
            var number = new BigDecimal(text.replace(',', '.').replace("%", ""));
            BigDecimal share = text.endsWith("%") ? number.movePointLeft(2) : number;
            if (share.compareTo(BigDecimal.ONE) <= 0) {
                return share;
            }
        }
        throw new Failure("--pay must be a share from 0 to 1, such as 0.8 or 80%, not '" + text + "'");
    }
}
