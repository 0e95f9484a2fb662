package dev.stampede.cli.rush;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;

/**
 * The findings of the drill {@code payment-rush}.
 *
 * @param turnsPerSecond codes a second for callers who take turns, before and after the rush together
 * @param prepays how many codes the shop requested from the provider for the rush
 */
public record RushResult(
        String drill,
        double turnsPerSecond,
        CodeRequests.Result rush,
        long prepays,
        Latencies otherSaleCalm,
        Latencies otherSaleInRush,
        int otherSaleFailures) {
    private static final double MIN_RATIO = 0.8;
    private static final long MAX_MILLIS = 1000;
    private static final double MAX_PREPAYS_PER_CODE = 1.05;

    @JsonProperty
    public List<String> breaches() {
        var breaches = new ArrayList<>(breachesOfCorrectness());
        if (ratio() < MIN_RATIO) {
            breaches.add("the rush was served at under " + MIN_RATIO + " of the rate of callers who take turns");
        }
        if (rush.refusals().p50() > MAX_MILLIS) {
            breaches.add("most refusals took over 1 s");
        }
        if (otherSaleFailures > 0 || otherSaleInRush.p99() > MAX_MILLIS) {
            breaches.add("a purchase in the other sale failed, or their p99 was over 1 s");
        }
        return breaches;
    }

    public boolean holds() {
        return breaches().isEmpty();
    }

    /** Whether only time limits were broken, which a stall of the machine can cause. */
    public boolean wasOnlySlow() {
        return !holds() && breachesOfCorrectness().isEmpty();
    }

    @JsonProperty
    double ratio() {
        return rush.perSecond() / turnsPerSecond;
    }

    public String describe() {
        return """
                %s: %s
                  taking turns        %.0f codes a second
                  all at once         %.0f codes a second, %.2f of that; %,d codes in %.1f s, from %,d prepays
                  refusals            %s
                  other sale, calm    %s
                  other sale, rush    %s""".formatted(
                        drill,
                        holds() ? "holds" : "BREACH: " + String.join("; ", breaches()),
                        turnsPerSecond,
                        rush.perSecond(),
                        ratio(),
                        rush.codes(),
                        rush.seconds(),
                        prepays,
                        rush.refusals().describe(),
                        otherSaleCalm.describe(),
                        otherSaleInRush.describe());
    }

    private List<String> breachesOfCorrectness() {
        var breaches = new ArrayList<String>();
        rush.withoutCode().forEach((reply, count) -> breaches.add(count + " winners got no code, but " + reply));
        if (prepays > rush.codes() * MAX_PREPAYS_PER_CODE) {
            breaches.add("codes were made and thrown away");
        }
        return breaches;
    }
}
