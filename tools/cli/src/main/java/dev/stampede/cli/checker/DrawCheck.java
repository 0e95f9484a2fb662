package dev.stampede.cli.checker;

import dev.stampede.cli.targets.Draw;
import dev.stampede.cli.targets.Sale;
import dev.stampede.cli.targets.ShopRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whether a line was served as its seed says. Who joined, and when, is the shop's word: only someone who saw the joins
 * can tell that a buyer was left out.
 *
 * @param servedByRank buyers who joined before the start and were served
 * @param servedLater buyers who joined after it and were served
 * @param waiting buyers who joined before the start and were not served
 */
public record DrawCheck(
        String saleId, boolean ok, int servedByRank, int servedLater, int waiting, List<String> problems) {

    /** Empty for a sale that shows no seed yet. */
    public static Optional<DrawCheck> of(ShopRecords.Line line) {
        return Optional.ofNullable(line.sale().seed()).map(seed -> of(line.sale(), new Seed(seed), line.draw()));
    }

    static DrawCheck of(Sale sale, Seed seed, Draw draw) {
        List<String> problems = new ArrayList<>();
        if (!seed.matches(sale.seedHash())) {
            problems.add("the seed does not match its hash");
        }

        // Late arrivals share the last rank, so one rule covers them too: nobody comes after a worse rank.
        long worstServed = 0;
        List<String> servedOutOfTurn = new ArrayList<>();
        for (Draw.Served served : draw.served()) {
            long rank = served.beforeStart() ? seed.rank(served.buyerId()) : Seed.LATE;
            if (rank < worstServed) {
                servedOutOfTurn.add(served.buyerId());
            }
            worstServed = Math.max(worstServed, rank);
        }
        List<String> passedOver = seed.outranking(worstServed, draw.waiting());
        if (!servedOutOfTurn.isEmpty()) {
            problems.add("%,d buyer(s), such as %s, were served after someone they outrank"
                    .formatted(servedOutOfTurn.size(), servedOutOfTurn.getFirst()));
        }
        if (!passedOver.isEmpty()) {
            problems.add("%,d buyer(s), such as %s, wait though someone they outrank was served"
                    .formatted(passedOver.size(), passedOver.getFirst()));
        }

        int byRank =
                (int) draw.served().stream().filter(Draw.Served::beforeStart).count();
        int later = draw.served().size() - byRank;
        return new DrawCheck(
                sale.id(), problems.isEmpty(), byRank, later, draw.waiting().size(), problems);
    }

    /** Every sale has a seed, but few have a line. A seed that does not match its hash is reported for any sale. */
    public boolean worthReporting() {
        return !ok || servedByRank + servedLater + waiting > 0;
    }

    public String describe() {
        return ok
                ? "sale %s draw holds: the seed matches its hash; %,d served by rank, %,d later, %,d not reached"
                        .formatted(saleId, servedByRank, servedLater, waiting)
                : "sale %s draw FAILS: %s".formatted(saleId, String.join("; ", problems));
    }
}
