package dev.stampede.cli.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.shop.Order;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResalesTest {
    private static final int SECONDS_TO_PAY = 30;

    @Test
    void aUnitCanBeSoldAgainEachTimeItsOrderExpires() {
        assertThat(resalesOfOneUnit(order(60, "paid"), order(0, "expired"), order(30, "expired")))
                .isEqualTo(2);
    }

    @Test
    void aUnitIsNotBackBeforeItsDeadline() {
        assertThat(resalesOfOneUnit(order(0, "expired"), order(29, "paid"))).isZero();
    }

    @Test
    void aPaidUnitNeverComesBack() {
        assertThat(resalesOfOneUnit(order(0, "paid"), order(60, "expired"))).isZero();
    }

    @Test
    void oneExpiryExplainsOnlyOneOrder() {
        assertThat(resalesOfOneUnit(order(0, "expired"), order(40, "expired"), order(41, "expired")))
                .isOne();
    }

    private static int resalesOfOneUnit(Order... orders) {
        return Resales.among(List.of(orders), 1);
    }

    private static Order order(int second, String status) {
        Instant createdAt = Instant.ofEpochSecond(second);
        return new Order("1", "alice", 1, 100, status, createdAt, createdAt.plusSeconds(SECONDS_TO_PAY));
    }
}
