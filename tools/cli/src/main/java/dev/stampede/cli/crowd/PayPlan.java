package dev.stampede.cli.crowd;

import dev.stampede.cli.terminal.Shares;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Who pays, and how long they have.
 *
 * @param share of the winners, from 0 to 1
 */
public record PayPlan(BigDecimal share, int withinSeconds) {
    // A payment takes several RSA signatures on each side. Two cores that have just started manage about 25 a second.
    private static final int PAYERS_PER_SECOND = 20;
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
