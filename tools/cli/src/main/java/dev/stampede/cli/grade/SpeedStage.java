package dev.stampede.cli.grade;

import dev.stampede.cli.adapter.Target;
import dev.stampede.cli.checker.Finding;
import dev.stampede.cli.checker.Symptom;
import dev.stampede.cli.crowd.Crowd;
import dev.stampede.cli.crowd.Plan;
import dev.stampede.cli.crowd.Schedule;
import dev.stampede.cli.load.AdapterRun;
import dev.stampede.cli.report.LoadReport;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.terminal.Terminal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Sends {@code load}'s crowd to a few sales, and gives the rates of the last. No rate is too low, unless orders fall behind by more than the lag. */
final class SpeedStage {

    private static final int BUYERS = 3000;
    private static final Duration LONGEST_CROWD = Duration.ofSeconds(5);

    /** A program that has just started is slow, so the first sales only warm it up. */
    private static final Duration TIME_FOR_ROUNDS = Duration.ofSeconds(6);

    private SpeedStage() {}

    static Outcome run(StageRun run) {
        int buyers = Math.min(BUYERS, run.target.mostBuyers());
        var size = new Plan.Size(buyers, 1, "counter", Target.CONNECTIONS, true);
        var plan = new Plan(size, buyers / 2, null, Schedule.closedLoop(LONGEST_CROWD, buyers), null, null);
        Duration lag = run.target.adapter().lag();
        List<Buyer> crowd = run.target.newBuyers(buyers);
        Crowd.warmUp();
        Instant end = Instant.now().plus(TIME_FOR_ROUNDS);
        while (true) {
            AdapterRun.Result result =
                    new AdapterRun(run.target, plan, crowd, Terminal.silent()).run(lag.multipliedBy(2));
            LoadReport report = result.report();
            long stored = report.storing().persisted().perSecond();
            var findings = new ArrayList<>(result.findings());
            long behind = report.storing().lastRowAfterLast202Millis();
            if (findings.isEmpty() && behind > lag.plus(lag.dividedBy(2)).toMillis()) {
                findings.add(Finding.of(Symptom.STORED_TOO_SLOWLY, List.of(), stored, behind / 1000, lag.toSeconds()));
            }
            if (!findings.isEmpty() || Instant.now().isAfter(end)) {
                return Outcome.of(
                        findings,
                        result.history(),
                        report.accepted().perSecond(),
                        stored,
                        report.soldOut().perSecond(),
                        report.latencyMillis().p99());
            }
        }
    }
}
