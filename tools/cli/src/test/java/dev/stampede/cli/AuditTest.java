package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AuditTest extends CommandTest {
    @Test
    void withoutIdsEveryListedSaleIsAudited() {
        shop.openSales.addAll(List.of("7", "8"));

        Result result = run("audit --json");

        assertThat(result.exit()).isZero();
        assertThat(result.json().findValuesAsString("saleId")).containsExactly("7", "8");
    }

    @Test
    void paymentsAreMentionedOnlyForASaleThatHasSome() {
        assertThat(run("audit 7").out()).doesNotContain("payments");

        run("load --buyers 5 --stock 5 --pay 1");
        shop.payments.checkedPerAudit = 3;

        assertThat(run("audit " + shop.rows.getFirst().saleId()).out())
                .contains("3 of 5 payments checked against the provider");
    }

    @Test
    void unitsThatAreGoneAreCounted() {
        shop.unitsGone = 2;

        assertThat(run("audit 7").out()).contains("paid 0, gone 2");
        assertThat(run("audit 7 --json").json().findValuesAsString("gone")).containsExactly("2");
    }

    @Test
    void aSaleThatDoesNotHoldFailsTheCommand() {
        shop.auditOk = false;

        Result result = run("audit 7");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("sale 7 FAILS", "a unit is missing");
    }
}
