package dev.stampede.cli.report;

import dev.stampede.cli.checker.Breach;
import dev.stampede.cli.history.History;
import dev.stampede.cli.targets.Audit;
import java.util.ArrayList;
import java.util.List;

/** The checker's verdict on a run of {@code load}, with the first few of the problems behind it. */
public record OwnCheck(boolean ok, int problemCount, List<String> problems, List<Proof> proofs) {
    public static OwnCheck of(List<Breach> breaches, History history) {
        List<String> first = breaches.stream().limit(20).map(Breach::what).toList();
        return new OwnCheck(breaches.isEmpty(), breaches.size(), first, Proof.of(breaches, history));
    }

    /** The rows of the shop's audits, and then its own. */
    List<String> rows(List<Audit> audits, String whatHolds) {
        var rows = new ArrayList<String>();
        audits.forEach(audit -> rows.add(Report.row("Shop's audit", audit.describe())));
        rows.add(Report.row(
                "Own check", ok ? "holds: " + whatHolds : "FAILS with %,d problem(s)".formatted(problemCount)));
        problems.forEach(problem -> rows.add("    " + problem));
        proofs.stream().filter(proof -> !proof.timeline().isEmpty()).forEach(proof -> rows.add(proof.describe()));
        return rows;
    }
}
