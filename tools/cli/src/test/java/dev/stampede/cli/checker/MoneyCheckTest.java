package dev.stampede.cli.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.targets.Transaction;
import org.junit.jupiter.api.Test;

class MoneyCheckTest {
    private final MadeUpRun run = new MadeUpRun();

    @Test
    void aPaidOrderMustHaveItsMoney() {
        run.pays(2000, "alice", "a", "paid");
        assertThat(run.breaches()).isEmpty();

        run.transactions.clear();
        assertThat(run.broken()).containsExactly(Promise.MONEY_MATCHES);
    }

    @Test
    void moneyMustNotBeKeptForAnOrderThatIsGone() {
        run.transactions.put("a", new Transaction(100, 0));

        assertThat(run.broken()).containsExactly(Promise.MONEY_MATCHES);
    }

    @Test
    void moneyForAnExpiredOrderMustBeRefundedExactlyOnce() {
        run.wins(2000, "alice", "a", "expired");
        run.transactions.put("a", new Transaction(100, 0));
        assertThat(run.broken()).containsExactly(Promise.MONEY_MATCHES);
        run.transactions.put("a", new Transaction(100, 200));
        assertThat(run.broken()).containsExactly(Promise.MONEY_MATCHES);
        run.transactions.put("a", new Transaction(100, 100));
        assertThat(run.breaches()).isEmpty();
    }

    @Test
    void aPaymentThatTheBuyerSawMustBeOnRecord() {
        run.wins(2000, "alice", "a", "expired");
        run.add(3000, run.about("alice", Action.SCAN, "a"), MadeUpRun.OK);
        assertThat(run.broken()).containsExactly(Promise.MONEY_MATCHES);
    }
}
