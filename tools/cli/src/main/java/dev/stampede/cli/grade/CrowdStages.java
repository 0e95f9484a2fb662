package dev.stampede.cli.grade;

import dev.stampede.cli.adapter.Replies;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The stages that need only sales, purchases and the list of orders. */
final class CrowdStages {

    private CrowdStages() {}

    /** Buyers come one at a time, until one is refused. */
    static Outcome basics(StageRun run) {
        int stock = run.openSale(5).stock();
        return run.outcome(run.sellOutAndCheck(), stock);
    }

    /** Many more buyers than units click at the same moment. */
    static Outcome stock(StageRun run) {
        int stock = 10;
        int buyers = 48;
        run.inRounds(stock, sale -> StageRun.atOnce(buyers, buyer -> run.buy(sale, buyer)));
        var findings = new ArrayList<>(run.sellOutAndCheck());
        if (findings.isEmpty()) {
            run.sales().forEach(sale -> soldOutTooSoon(run.history, sale).ifPresent(findings::add));
        }
        return run.outcome(findings, run.sales().size(), stock, buyers);
    }

    /** Each buyer clicks eight times at once, and once more later. Every click has a key of its own. */
    static Outcome limit(StageRun run) {
        int buyers = 4;
        int clicks = 8;
        run.inRounds(3 * buyers, sale -> {
            StageRun.atOnce(buyers * clicks, click -> run.buy(sale, click / clicks));
            StageRun.atOnce(buyers, buyer -> run.buy(sale, buyer));
        });
        return run.outcome(run.sellOutAndCheck(), run.sales().size(), buyers, clicks);
    }

    /** Each purchase is sent four times at once with one key, again after its answer, and again when the sale is sold out. */
    static Outcome retry(StageRun run) {
        if (!run.target.adapter().sendsKeys()) {
            return new Outcome.Skipped("no_key");
        }
        int buyers = 8;
        int copies = 4;
        // There is a unit for every copy, so that no copy has a reason to hear "sold out".
        run.inRounds(buyers * copies, sale -> {
            List<Request> purchases = IntStream.range(0, buyers)
                    .mapToObj(buyer -> run.purchase(sale, buyer))
                    .toList();
            StageRun.atOnce(buyers * copies, copy -> run.send(purchases.get(copy / copies)));
            StageRun.atOnce(buyers, buyer -> run.send(purchases.get(buyer)));
            StageRun.atOnce(buyers * copies, other -> run.buy(sale, buyers + other));
            StageRun.atOnce(buyers, buyer -> run.send(purchases.get(buyer)));
        });
        return run.outcome(run.sellOutAndCheck(), run.sales().size() * buyers, copies + 2);
    }

    /** Nobody cancels, so no purchase that is sent after a "sold out" can win. A request that was put off may have held a unit, though. */
    private static Optional<Finding> soldOutTooSoon(History history, WatchedSale sale) {
        List<Exchange> all = history.where(it -> it.isIn(sale.id()));
        if (all.stream().anyMatch(it -> it.answer().putOff())) {
            return Optional.empty();
        }
        return all.stream()
                .filter(it -> it.answer().is(Replies.SOLD_OUT))
                .findFirst()
                .flatMap(refusal -> all.stream()
                        .filter(it -> it.isAccepted() && it.sentAt() > refusal.answeredAt())
                        .findFirst()
                        .map(win -> Finding.of(
                                Symptom.SOLD_OUT_TOO_SOON, List.of(refusal, win), refusal.buyerId(), win.buyerId())));
    }
}
