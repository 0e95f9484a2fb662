package dev.stampede.cli.grade;

import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.StoredOrdersCheck;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.targets.Order;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/** Kills the seckill in the middle of a sale, starts it again, and lets the buyers go on. Then again, with a new sale. */
final class CrashStage {

    private static final int STOCK = 60;
    private static final int BUYERS = 75;
    private static final int FEWEST_KILLS = 3;
    private static final int MOST_KILLS = 20;
    private static final Duration TIME_FOR_KILLS = Duration.ofSeconds(20);

    private final StageRun run;
    private final Program program;
    private final List<Finding> findings = new ArrayList<>();
    private final boolean repeatsWins;

    static Outcome run(StageRun run) {
        return run.program == null ? new Outcome.Skipped("no_run") : new CrashStage(run, run.program).killOften();
    }

    private CrashStage(StageRun run, Program program) {
        this.run = run;
        this.program = program;
        repeatsWins = run.target.adapter().sendsKeys() && repeatsWinsWithoutCrash(run.target);
    }

    /** A seckill that fails the retry stage is not failed here for the same. */
    private static boolean repeatsWinsWithoutCrash(Target target) {
        var apart = new StageRun(target, null, /* mayLackRoutes= */ false);
        WatchedSale sale = apart.openSale(2);
        Request purchase = apart.purchase(sale, 0);
        boolean repeats =
                apart.send(purchase).answer().equals(apart.send(purchase).answer());
        target.closeSale(sale);
        return repeats;
    }

    private Outcome killOften() {
        Instant end = Instant.now().plus(TIME_FOR_KILLS);
        int kills = 0;
        while (kills < FEWEST_KILLS || (kills < MOST_KILLS && Instant.now().isBefore(end))) {
            WatchedSale sale = run.openSale(STOCK);
            sellThroughAKill(sale);
            kills++;
            run.useNewBuyers();
            if (new StoredOrdersCheck(sale, run.history)
                    .run().stream().anyMatch(it -> !it.symptom().mayPass())) {
                break;
            }
        }
        findings.addAll(run.sellOutAndCheck());
        if (findings.isEmpty() && repeatsWins) {
            run.sales().forEach(this::findWinnersWhoWereRefused);
        }
        return run.outcome(findings, run.history.faults().size());
    }

    private void sellThroughAKill(WatchedSale sale) {
        List<Request> purchases = IntStream.range(0, BUYERS)
                .mapToObj(buyer -> run.purchase(sale, buyer))
                .toList();
        Map<Integer, Exchange> beforeKill = new ConcurrentHashMap<>();
        int killAtWin = ThreadLocalRandom.current().nextInt(STOCK / 4, STOCK / 2);
        var wins = new AtomicInteger();
        program.prepareKill();
        StageRun.atOnce(BUYERS, buyer -> {
            if (wins.get() < killAtWin) {
                Exchange exchange = run.sendOnce(purchases.get(buyer), 1);
                beforeKill.put(buyer, exchange);
                if (exchange.isAccepted() && wins.incrementAndGet() == killAtWin) {
                    program.kill();
                }
            }
        });
        // A seckill that puts most buyers off has not had that many winners.
        long killedAt = program.kill();
        program.start();
        run.history.add(new InjectedFault(killedAt, run.history.now(), "kill", "kill -9"));

        if (repeatsWins) {
            askAgainAsFirstWinner(sale, purchases);
        }
        // A winner has no reason to ask again, and a repeat could put a lost order back into the queue.
        StageRun.atOnce(BUYERS, buyer -> {
            Exchange earlier = beforeKill.get(buyer);
            if (earlier == null || earlier.answer().putOff()) {
                run.send(purchases.get(buyer));
            }
        });
    }

    /** The key and the limit must survive too. One buyer is enough to show that, and can hide only their own lost order. */
    private void askAgainAsFirstWinner(WatchedSale sale, List<Request> purchases) {
        run.history.where(it -> it.isAccepted() && it.isIn(sale.id())).stream()
                .findFirst()
                .ifPresent(win -> {
                    run.send(win.request());
                    run.buy(sale, purchases.indexOf(win.request()));
                });
    }

    /** Their first request won, its reply died with the program, and their repeat was refused. */
    private void findWinnersWhoWereRefused(WatchedSale sale) {
        for (Order order : sale.orders()) {
            List<Exchange> own =
                    run.history.where(it -> it.isIn(sale.id()) && it.buyerId().equals(order.buyerId()));
            if (own.stream().noneMatch(Exchange::isAccepted)) {
                findings.add(Finding.of(Symptom.REFUSED_BUT_STORED, own, order.buyerId(), order.id()));
            }
        }
    }
}
