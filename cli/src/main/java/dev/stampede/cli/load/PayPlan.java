package dev.stampede.cli.load;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Who pays, and how long they have.
 *
 * @param share of the winners, from 0 to 1
 */
record PayPlan(BigDecimal share, int withinSeconds) {
    // The shop makes at most 150 provider calls a second, and its polls take their part of those.
    private static final int PAYERS_PER_SECOND = 50;
    // For a shop that has just started, and is busy with the crowd as well.
    private static final int SPARE_SECONDS = 15;

    /** Unless a time is given, allows enough for the payers among {@code winners} who all win at once. */
    static PayPlan of(String shareText, @Nullable Integer withinSeconds, int winners) {
        BigDecimal share = Shares.parse("--pay", shareText);
        int enough = SPARE_SECONDS + Math.ceilDiv(Shares.among(winners, share), PAYERS_PER_SECOND);
        return new PayPlan(share, withinSeconds == null ? enough : withinSeconds);
    }

    /**
     * Whether the nth winner pays, counting from 1. One does whenever the rounded share goes up, so the number of
     * payers is exact without knowing how many winners there will be.
     */
    boolean pays(int nthWinner) {
        return Shares.among(nthWinner, share) > Shares.among(nthWinner - 1, share);
    }
}
