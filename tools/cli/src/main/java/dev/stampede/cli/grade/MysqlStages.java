package dev.stampede.cli.grade;

import dev.stampede.cli.adapter.Database;
import dev.stampede.cli.adapter.WatchedSale;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** The stages that ask how much MySQL has to do. They count its work, so the verdict is the same on a fast machine and a slow one. */
final class MysqlStages {

    /** More than a statement for every fifth purchase is not background noise. */
    private static final int PURCHASES_FOR_A_STATEMENT = 5;

    private static final int BUYERS = 100;
    private static final Duration STALL = Duration.ofSeconds(5);

    private MysqlStages() {}

    /** Most of a crowd comes too late, and MySQL must not hear of them. */
    static Outcome soldOut(StageRun run) {
        if (!run.target.adapter().hasMysql()) {
            return new Outcome.Skipped("no_mysql");
        }
        WatchedSale sale = run.openSale(1);
        var findings = new ArrayList<>(run.sellOutAndCheck());
        int refusals = 5 * BUYERS;
        Database mysql = run.target.database();
        long before = mysql.counter("Questions");
        StageRun.atOnce(refusals, number -> run.buy(sale, number % BUYERS));
        long statements = mysql.counter("Questions") - before;
        if (statements * PURCHASES_FOR_A_STATEMENT > refusals) {
            findings.add(Finding.of(Symptom.REFUSALS_ASK_MYSQL, lastOf(run), refusals, statements));
        }
        findings.addAll(run.checkOrders());
        return run.outcome(findings, refusals, statements);
    }

    /** Buyers get their answers while MySQL stands still, and their orders when it goes on. */
    static Outcome stall(StageRun run) {
        if (!run.target.adapter().hasMysql()) {
            return new Outcome.Skipped("no_mysql");
        }
        int buyers = 10;
        WatchedSale sale = run.openSale(buyers + 1);
        // The first purchase may load the sale from MySQL.
        run.buy(sale, buyers);
        boolean answered = buyDuringStall(run, sale, buyers);
        var findings = new ArrayList<Finding>();
        if (!answered) {
            findings.add(Finding.of(Symptom.WAITS_FOR_MYSQL, lastOf(run), STALL.toSeconds()));
        }
        findings.addAll(run.sellOutAndCheck());
        return run.outcome(findings, buyers);
    }

    /** A stall lets a backlog build up, which must then be stored with few statements. */
    static Outcome batch(StageRun run) {
        if (!run.target.adapter().hasMysql()) {
            return new Outcome.Skipped("no_mysql");
        }
        WatchedSale sale = run.openSale(BUYERS);
        Database mysql = run.target.database();
        long before = mysql.counter("Com_insert");
        buyDuringStall(run, sale, BUYERS);
        var findings = new ArrayList<>(run.sellOutAndCheck());
        long inserts = mysql.counter("Com_insert") - before;
        if (inserts * PURCHASES_FOR_A_STATEMENT > BUYERS) {
            findings.add(Finding.of(Symptom.STORED_ONE_BY_ONE, lastOf(run), BUYERS, inserts));
        }
        return run.outcome(findings, BUYERS, inserts);
    }

    /** Says whether all the buyers had their answers before the stall ended. */
    private static boolean buyDuringStall(StageRun run, WatchedSale sale, int buyers) {
        var go = new CompletableFuture<Void>();
        var crowd = go.thenRunAsync(
                () -> StageRun.atOnce(buyers, buyer -> run.buy(sale, buyer)), Thread::startVirtualThread);
        var inTime = new CompletableFuture<Boolean>();
        long from = run.history.now();
        run.target.database().stallDuring(() -> {
            go.complete(null);
            inTime.complete(Waiting.eventually(STALL, crowd::isDone));
        });
        run.history.add(new InjectedFault(from, run.history.now(), "stall", "LOCK TABLES"));
        try {
            crowd.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Failure failure ? failure : e;
        }
        return inTime.join();
    }

    private static List<Exchange> lastOf(StageRun run) {
        return run.history.exchanges().reversed().stream().limit(3).toList();
    }
}
