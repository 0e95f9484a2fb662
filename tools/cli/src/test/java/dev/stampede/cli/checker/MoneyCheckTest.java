package dev.stampede.cli.soak.check;

import static dev.stampede.cli.soak.check.MadeUpSoak.SALE;
import static dev.stampede.cli.soak.check.MadeUpSoak.about;
import static dev.stampede.cli.soak.check.MadeUpSoak.purchase;
import static dev.stampede.cli.soak.check.MadeUpSoak.refusal;
import static dev.stampede.cli.soak.check.MadeUpSoak.success;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.shop.Transaction;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.Request;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OrderAndMoneyCheckTest {
    private final MadeUpSoak soak = new MadeUpSoak();

    @Test
    void aReservedTicketMustHaveAnOrder() {
        soak.add(2000, purchase("alice", "a"), success("a", "reserved"));
        assertThat(soak.broken()).containsExactly(Promise.ACCEPTED_IS_KEPT);
    }

    @Test
    void aPurchaseWithAnUnknownOutcomeMayOrMayNotHaveAnOrder() {
        soak.add(2000, purchase("alice", "a"), refusal(503, "unavailable"));
        soak.add(2000, purchase("bob", "b"), refusal(503, "unavailable"));
        soak.order(2100, SALE, "alice", "a", "UNPAID");
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void anOrderMustHaveBeenAskedFor() {
        soak.order(2100, SALE, "alice", "a", "UNPAID");
        assertThat(soak.broken()).containsExactly(Promise.ACCEPTED_IS_KEPT);
    }

    @Test
    void aRepeatedCheckoutMustNotMakeASecondOrder() {
        var checkout = new Request("alice", Action.CHECK_OUT, "", "", "key", 0);
        soak.add(2000, checkout, refusal(503, "unavailable"));
        soak.add(3000, checkout, success("b", "unpaid"));
        soak.order(3005, "", "alice", "b", "UNPAID");
        assertThat(soak.breaches()).isEmpty();
        soak.order(2005, "", "alice", "a", "UNPAID");
        assertThat(soak.broken()).containsExactly(Promise.ACCEPTED_IS_KEPT);
    }

    @Test
    void aPaidOrderMustHaveItsMoney() {
        soak.wins(2000, "alice", "a", "PAID");
        assertThat(soak.broken()).containsExactly(Promise.MONEY_MATCHES);
        soak.transactions.put("a", new Transaction(100, 0));
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void moneyForAnExpiredOrderMustBeRefundedExactlyOnce() {
        soak.wins(2000, "alice", "a", "EXPIRED");
        soak.transactions.put("a", new Transaction(100, 0));
        assertThat(soak.broken()).containsExactly(Promise.MONEY_MATCHES);
        soak.transactions.put("a", new Transaction(100, 200));
        assertThat(soak.broken()).containsExactly(Promise.MONEY_MATCHES);
        soak.transactions.put("a", new Transaction(100, 100));
        assertThat(soak.breaches()).isEmpty();
    }

    @Test
    void aPaymentThatTheBuyerSawMustBeOnRecord() {
        soak.wins(2000, "alice", "a", "EXPIRED");
        soak.add(3000, about("alice", Action.SCAN, "a"), new Answer(200, "", "", false, Map.of()));
        assertThat(soak.broken()).containsExactly(Promise.MONEY_MATCHES);
    }
}
