package dev.stampede.cli.report;

import static dev.stampede.cli.checker.MadeUpRun.refusal;
import static dev.stampede.cli.checker.MadeUpRun.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.checker.MadeUpRun;
import dev.stampede.cli.history.InjectedFault;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProofTest {
    private final MadeUpRun run = new MadeUpRun();

    @Test
    void aBreachIsShownWithItsOwnRequestsAndTheFaultsAroundThem() {
        run.wins(1500, "bob", "b", "unpaid");
        run.add(2000, run.purchase("alice", "a"), refusal(503, "unavailable"));
        run.add(3000, run.purchase("alice", "a"), success("a", "reserved"));
        run.history.add(new InjectedFault(3100, 5600, "kill", "redis is killed"));
        run.history.add(new InjectedFault(30_000, 31_000, "kill", "mysql is killed"));

        assertThat(Proof.of(run.breaches(), run.history).getFirst().describe())
                .containsSubsequence(
                        "BREACH of \"A 202 is kept\": buyer alice was given a, but has no such order",
                        "buyer alice: BUY sale 1 key 2 quantity 1 -> 503 unavailable",
                        "buyer alice: BUY sale 1 key 2 quantity 1 (attempt 2) -> 202 {a=reserved}",
                        "2500 ms  FAULT redis is killed")
                .doesNotContain("bob", "mysql");
    }

    @Test
    void manyCasesAndManyRequestsStayShort() {
        run.stock = 100;
        run.extraOnSale = 1;
        for (int n = 0; n < 50; n++) {
            run.add(2000 + n, run.purchase("buyer" + n, "t" + n), success("t" + n, "reserved"));
        }

        List<Proof> proofs = Proof.of(run.breaches(), run.history);

        assertThat(proofs).hasSize(1 + 3);
        assertThat(proofs.getFirst().timeline())
                .hasSize(6 + 1)
                .last()
                .asString()
                .contains("44 more");
    }
}
