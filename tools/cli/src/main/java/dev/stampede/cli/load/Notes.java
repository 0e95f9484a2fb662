package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Tally;
import dev.stampede.cli.shop.Audit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a reader must know before taking a run's rates for the shop's speed. None of it fails the run. */
final class Notes {
    private static final String RATE_LIMITED = "rate_limited";

    private Notes() {}

    static boolean metRateLimit(Map<String, Long> outcomes, Map<String, Long> retries) {
        return outcomes.containsKey(RATE_LIMITED) || retries.containsKey(RATE_LIMITED);
    }

    static List<String> on(Plan plan, Crowd.Result crowd, long unsent, List<Audit> audits) {
        Tally tally = crowd.tally();
        List<String> notes = new ArrayList<>();
        if (crowd.generator().wasTheLimit()) {
            notes.add("The generator was the limit: its one thread had no time to spare. The shop may be faster.");
        }
        if (metRateLimit(tally.outcomes(), tally.retries())) {
            notes.add("Buyers ran into their rate limit, which slowed the crowd. Raise --buyers.");
        }
        if (unsent > 0) {
            notes.add("%,d purchases were never sent, because the run fell behind its schedule.".formatted(unsent));
        }
        if (plan.steady() != null
                && !plan.schedule().isOpenLoop()
                && tally.finished() == plan.schedule().purchases()) {
            notes.add("The run ended early, at its limit of %,d purchases.".formatted(tally.finished()));
        }
        audits.stream()
                .filter(audit -> audit.total() > plan.stock())
                .forEach(audit -> notes.add("Sale %s was restocked during the run, from %,d to %,d units."
                        .formatted(audit.saleId(), plan.stock(), audit.total())));
        return notes;
    }
}
