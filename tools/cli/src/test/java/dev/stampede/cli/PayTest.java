package dev.stampede.cli;

import static dev.stampede.cli.FakePayments.money;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.FakeShop.Answer;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PayTest extends CommandTest {
    private static final String ONE_PAYER = "load --buyers 1 --stock 1 --pay 1";
    private static final String ONE_OF_TWO_PAYS = "load --buyers 5 --stock 2 --pay 0.5";

    private final FakePayments payments = shop.payments;

    @Test
    void theShareOfWinnersPaysAndTheRestExpire() {
        Result result = holds("load --buyers 20 --stock 5 --sales 2 --pay 0.8 --json");

        assertThat(payments.paidOrders).hasSize(8);
        assertThat(result.json().path("payments"))
                .hasToString("{\"paid\":8,\"expired\":2,\"paidCents\":800,\"tooLate\":0,\"resold\":0}");
        assertThat(result.json().at("/plan/pay")).hasToString("{\"share\":0.8,\"withinSeconds\":16}");
    }

    @Test
    void theProviderIsAuditedOnceHoweverLongTheWait() {
        Result result = holds(ONE_OF_TWO_PAYS + " --pay-within 100");

        assertThat(shop.payWithin).hasSeconds(100);
        assertThat(shop.fullAudits).isOne();
        assertThat(result.out())
                .contains("1 paid (100 cents), 1 expired", "1 of 1 payments checked against the provider");
    }

    @Test
    void withoutTheFlagNobodyPaysAndNothingExpires() {
        Result result = holds("load --buyers 5 --stock 2 --json");

        assertThat(payments.paidOrders).isEmpty();
        assertThat(shop.payWithin).hasHours(1);
        assertThat(result.json().has("payments")).isFalse();
        assertThat(result.json().path("plan").has("pay")).isFalse();
    }

    @Test
    void aPayerWaitsForTheOrderAndForABusyShop() {
        payments.firstOffers.addAll(List.of(
                Answer.problem(404, "not_found"),
                Answer.problem(503, "unavailable"),
                Answer.problem(429, "rate_limited")));
        payments.firstReceipts.add(Answer.problem(503, "unavailable"));

        holds(ONE_PAYER);
    }

    @Test
    void aCodeThatWasReplacedIsAskedForAgain() {
        payments.firstOffers.add(Answer.ok(Map.of("codeUrl", "replaced")));

        holds(ONE_PAYER);
    }

    @Test
    void winnersPayDuringASlowCrowdAndExpiredUnitsAreSoldAgain() {
        // The third buyer is put off until the first has paid, and by then the second's time is up.
        shop.afterPurchase = answer -> {
            if (shop.attempts.size() < 3 || answer.status() == 202 || shop.rows.size() > 2) {
                return answer;
            }
            if (payments.paidOrders.isEmpty()) {
                return new Answer(503, Map.of(), 1);
            }
            shop.letPass(shop.payWithin);
            return Answer.problem(503, "unavailable");
        };

        Result result = holds("load --buyers 5 --stock 2 --connections 1 --pay 0.5");

        assertThat(result.out()).contains("accepted 3", "2 paid (200 cents), 1 expired; 1 unit(s) sold again");
    }

    @Test
    void anOversoldUnitIsCaughtThoughEveryOrderExpiresInTheEnd() {
        shop.unitsOversold = 1;

        fails("load --buyers 5 --stock 2 --pay 0", "expected 2 orders, found 3");
    }

    @Test
    void aPayerWhoseOrderHasClosedIsTooLate() {
        payments.firstOffers.add(Answer.problem(409, "order_closed"));

        fails(ONE_PAYER, "FAILS with 1 problem", "1 payer(s) were too late", "Raise --pay-within");
    }

    @Test
    void aPayerWhoseCodeHasClosedIsTooLate() {
        payments.sandboxClosed = true;

        fails(ONE_PAYER, "FAILS with 1 problem", "1 payer(s) were too late");
    }

    @Test
    void aRefundIsWaitedForAndItsPayerWasTooLate() {
        Instant refundedAt = shop.now().plusSeconds(90);
        payments.shownStatus = _ -> shop.now().isBefore(refundedAt) ? "refunding" : "refunded";
        payments.recordIfPaid = money(100, 100);

        fails(ONE_PAYER, "FAILS with 1 problem", "1 payer(s) were too late");
    }

    @Test
    void payersStopTryingOnceManyInARowHaveFailed() {
        payments.firstOffers.addAll(Collections.nCopies(50, Answer.problem(500, "internal")));

        fails("load --buyers 50 --pay 1", "could not pay: asking for a code gave 500 internal", "not tried");
    }

    @Test
    void moneyKeptForAnExpiredOrderFailsTheRun() {
        payments.recordIfNotPaid = money(100, 0);

        fails(ONE_OF_TWO_PAYS, "should hold no money, but the sandbox has 100 cents paid");
    }

    @Test
    void aPaidOrderLeftUnpaidFailsTheRun() {
        payments.shownStatus = status -> status.equals("paid") ? "unpaid" : status;

        fails(ONE_OF_TWO_PAYS, "was paid for, but is unpaid");
    }

    @Test
    void anOrderMarkedPaidForNothingFailsTheRun() {
        payments.shownStatus = _ -> "paid";

        fails(ONE_OF_TWO_PAYS, "was not paid for, but is paid");
    }

    @Test
    void theShopsWordThatAnOrderIsPaidIsNotEnough() {
        payments.firstOffers.add(Answer.problem(409, "already_paid"));
        payments.shownStatus = _ -> "paid";

        fails(ONE_PAYER, "costs 100 cents, but the sandbox has 0 cents paid");
    }

    @Test
    void aRefundOnAPaidOrderFailsTheRun() {
        payments.recordIfPaid = money(100, 1);

        fails(ONE_PAYER, "100 cents paid and 1 refunded");
    }

    @Test
    void aUnitThatDoesNotComeBackFailsTheRun() {
        shop.unitsHiddenFromAudit = 1;

        fails(ONE_OF_TWO_PAYS, "the audit has 1 paid and 0 available, but the orders make that 1 and 1");
    }

    private Result holds(String commandLine) {
        Result result = run(commandLine);
        assertThat(result.exit()).as(result.toString()).isZero();
        return result;
    }

    private void fails(String commandLine, String... problems) {
        Result result = run(commandLine);
        assertThat(result.exit()).as(result.toString()).isOne();
        assertThat(result.out()).contains(problems);
    }
}
